/* SPIR-V compute modules to OpenCL C of the same meaning. */
#pragma once

#include "shaders/common/error.h"
#include "shaders/common/program.h"
#include "shaders/spirv/features.h"

/* What a device's compiler takes. */
typedef struct {
    const char *const *extensions; /* with OpenCL C 3.0 features, such as "__opencl_c_subgroups" */
    unsigned c_version;            /* the newest, as 100 * major + minor: 102, 200, 300 */
    bool ptx;                      /* inline PTX, on NVIDIA */
    FeatureSet features;           /* the device's, for what it promises of floats */
} Dialect;

/* A compiler with every Khronos extension that the translator uses. */
extern const Dialect dialect_complete;

/* The features of subgroups and of ordering that translated kernels have in a dialect. */
FeatureSet dialect_features(const Dialect *dialect);

/*
 * The kernel takes the program's parameters in order, used or not: a pointer for a buffer, a
 * native type for a value. Then, for each parameter in `measured`, it takes the bound size in
 * bytes as a uint.
 */
typedef struct {
    char *source;
    char *entry;
    const char *options; /* static, for the compiler; the same for all of a dialect's programs */
    const char *note;    /* static, for KernelInfo.note, or NULL */
    GArray *measured;    /* of unsigned: parameters whose .length() the kernel takes */
} Translation;

/*
 * Every name at file scope that belongs to this program ends with `suffix`, which may be empty,
 * and support code is guarded, so sources with different suffixes can be joined into one.
 * Fails with SHADER_ERROR_UNSUPPORTED, naming the construct, rather than guess.
 */
Translation *translate(const Program *program, const Dialect *dialect, const char *suffix,
                       GError **error);

void translation_free(Translation *translation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translation, translation_free)
