/* A kernel with all that building it takes. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "shaders/common/error.h"

typedef enum {
    LANGUAGE_SPIRV, /* a valid Vulkan module with a compute entry point */
    LANGUAGE_OPENCL_C,
    LANGUAGE_COUNT,
} Language;

typedef enum {
    PARAMETER_STORAGE,
    PARAMETER_UNIFORM,
    PARAMETER_VALUE,
} ParameterKind;

/*
 * In SPIR-V a buffer serves every block at its set and binding, and a value is the member of the
 * push constant block that starts at its offset. Parameters come in any order, and a module may
 * leave out what it does not use. In OpenCL C the parameters are the kernel's arguments, in order.
 */
typedef struct {
    ParameterKind kind;
    const char *name;
    uint32_t set; /* buffer, as are the next two */
    uint32_t binding;
    uint32_t element;     /* in an array of buffers, whose parameters follow one another from 0 */
    bool is_local;        /* buffer: a pointer to OpenCL C's local memory, which has only a size */
    bool native_layout;   /* buffer: its offsets and strides are those of OpenCL C's own types */
    uint32_t offset;      /* value: bytes from the start of the push constants */
    uint32_t size;        /* value: bytes there */
    uint32_t native_size; /* value: bytes as an argument of OpenCL C */
} Parameter;

typedef struct {
    uint32_t id; /* SpecId */
    uint32_t size;
    uint64_t bits;
} Specialization;

typedef struct {
    Language language;
    const struct Module
        *module;         /* SPIR-V: `code`, parsed; it may lack what its entry point does not use */
    GBytes *code;        /* words, or text without a terminator */
    const char *entry;   /* OpenCL C: the kernel's name; NULL if the program has only one */
    const char *options; /* OpenCL C: for the compiler, or NULL */
    uint32_t local[3];
    uint32_t subgroup_size; /* to require; 0 leaves it to the driver */
    bool full_subgroups;
    bool varying_subgroups; /* the size may differ from the one that the device reports */
    bool robust;            /* see FEATURE_ROBUST_BUFFERS; all of a job's programs agree on it */
    bool has_addresses;     /* its jobs have buffers that are reached by address */
    bool has_offset;        /* a Dispatch may have an offset */
    bool alone;          /* build it anew and by itself, even if a program that has it is ready */
    bool build_only;     /* OpenCL C: never launched, so without an entry it needs no kernel */
    bool must_not_build; /* OpenCL C: the test is that the driver refuses it */
    /* OpenCL C: where the kernel stands, if its arguments are to be held against the parameters. */
    SourceLine place;
    bool has_own_names; /* OpenCL C: the parameters have the names of the kernel's arguments */
    const Parameter *parameters;
    size_t parameter_count;
    const Specialization *specializations;
    size_t specialization_count;
} Program;
