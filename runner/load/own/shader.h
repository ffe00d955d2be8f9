/* A user's shader file, which is run as it is, and what it asks of a spec. */
#pragma once

#include "runner/load/own/port.h"
#include "runner/plan/plan.h"

typedef struct {
    const char *name;
    const char *value;
    Snippet place;
} Define;

/* What a compiler would be told. */
typedef struct {
    Snippet place;    /* that names the file; with no file of its own if a command does */
    const char *path; /* from the working folder, as are the include folders */
    const Define *defines;
    unsigned define_count;
    const char *const *include_folders; /* ends with NULL */
    const Snippet *entry;               /* or NULL */
    const Snippet *source;              /* in place of what the file holds; or NULL */
    /* For a shader within another file, whose path is `path`: */
    const char *extension; /* that a file of its language would have; NULL for the path's */
    GBytes *bytes;         /* in place of what the file holds; or NULL */
    unsigned lines_before;
    uint32_t spirv_version;    /* to make of GLSL or assembly; 0 for the lowest that serves */
    const char *const *passes; /* spirv-opt's flags, ending with NULL; or NULL */
} ShaderRequest;

typedef struct {
    const char *name; /* interned, or NULL */
    uint32_t id;
    ScalarKind kind;
    uint64_t default_bits;
} OwnConstant;

typedef struct {
    OwnKernel *kernel; /* the plan's */
    const char *path;  /* interned */
    Module *whole;     /* of SPIR-V: with all that its entry point does not use */
    GArray *constants; /* of OwnConstant */
    /* Once it is reflected: */
    GArray *ports;     /* in the order of the arguments, for OpenCL C */
    uint32_t local[3]; /* zeros if it does not say */
} OwnShader;

/* Whether the name is that of GLSL, SPIR-V or OpenCL C. */
bool own_shader_has_suffix(const char *path);

/* Reads and compiles it. Fails with SPEC_ERROR, or SHADER_ERROR. */
OwnShader *own_shader_read(Plan *plan, const ShaderRequest *request, GError **error);
void own_shader_free(OwnShader *shader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(OwnShader, own_shader_free)

/* Finds its ports and local size, given the kernel's specialisations. Its structs join the scope's
 * types. */
bool own_shader_reflect(OwnShader *shader, Plan *plan, GError **error);

/* The same for each language. */
void spirv_find_constants(OwnShader *shader);
void spirv_reflect(OwnShader *shader, Plan *plan);
bool opencl_c_reflect(OwnShader *shader, Plan *plan, GError **error);
