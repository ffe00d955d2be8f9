/*
 * The reference executor: runs compute SPIR-V on the host, stops at undefined behaviour, and knows
 * of each scalar that it writes how far a device may differ. It is safe on any valid module.
 */
#pragma once

#include "shaders/spirv/declarations.h"

#define REFERENCE_ERROR (reference_error_quark())
GQuark reference_error_quark(void);

typedef enum {
    REFERENCE_ERROR_UNDEFINED,   /* the first line names it, and one line follows for each place */
    REFERENCE_ERROR_UNSUPPORTED, /* the module has what the message names */
    REFERENCE_ERROR_LIMIT,       /* too large, or too much work */
} ReferenceError;

enum {
    REFERENCE_MAX_GROUP_SIZE = 1024,
    REFERENCE_MAX_SUBGROUP_SIZE = 128,
    REFERENCE_MAX_BYTES = 1 << 29,   /* of all buffers together */
    REFERENCE_MAX_SCALARS = 1 << 26, /* of those that are written, each of which has its records */
};

/* A unit of work is about one integer operation of one invocation. */
#define REFERENCE_DEFAULT_WORK ((int64_t)1 << 33)

typedef struct {
    uint8_t *bytes; /* changed in place */
    size_t size;
    const uint8_t *is_poison; /* for each byte, whether nothing may rest on it; or NULL */
} ReferenceBuffer;

typedef struct {
    uint32_t set;
    uint32_t binding;
    size_t buffer; /* an index into the job's */
    size_t offset;
    size_t size;
    uint32_t element; /* in an array of buffers */
} ReferenceBinding;

/* A range that kernels reach by address. The nth has the nth of shaders/common/address.h. */
typedef struct {
    const char *name;
    size_t buffer;
    size_t offset;
    size_t size;
} ReferenceRange;

/* As pass_record_lanes stores it. */
typedef struct {
    uint32_t subgroup;
    uint32_t lane;
    uint32_t size;
} ReferenceLane;

typedef struct {
    const Module *module; /* valid, with an entry point */
    const Specialization *specializations;
    size_t specialization_count;
    uint32_t groups[3];
    uint32_t offset[3]; /* in groups */
    const ReferenceBinding *bindings;
    size_t binding_count;
    const uint8_t *push_constants;
    size_t push_constant_size;
    /* By the index of the global id in the launch. If NULL, subgroups are filled in order. */
    const ReferenceLane *lanes;
    uint32_t subgroup_size; /* without `lanes` */
    bool partition_varies; /* a device may form other subgroups, so all that rests on them varies */
    bool robust;           /* see FEATURE_ROBUST_BUFFERS */
    const ReferenceRange *addressed;
    size_t addressed_count;
    const uint8_t *indirect; /* or NULL: in a buffer, which must hold `groups` there by then */
} ReferenceLaunch;

/* Launches run in order, and each sees what those before it wrote. */
typedef struct {
    const ReferenceBuffer *buffers;
    size_t buffer_count;
    const ReferenceLaunch *launches;
    size_t launch_count;
    /* Without it the run is that of one correct device, and a scalar is exact or undefined. */
    bool tracks_variation;
    int64_t work; /* 0 is the default */
} ReferenceJob;

typedef struct Reference Reference;

/* The job's buffers and modules must outlive the result. */
Reference *reference_run(const ReferenceJob *job, GError **error);
void reference_free(Reference *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reference, reference_free)

typedef enum {
    REFERENCE_UNWRITTEN,
    REFERENCE_EXACT,
    REFERENCE_BOUNDED,   /* a float from `low` to `high`, which are NaN if it must be NaN */
    REFERENCE_UNBOUNDED, /* a float whose precision no API promises */
    REFERENCE_VARIES,    /* a correct device may give another value */
    REFERENCE_UNDEFINED,
} ReferenceState;

typedef struct {
    ReferenceState state;
    double low;
    double high;
} ReferenceScalar;

/* What is known of the `size` bytes at `offset`. The value itself is in the buffer. */
ReferenceScalar reference_scalar(const Reference *run, size_t buffer, size_t offset, size_t size,
                                 bool is_float);

/* False if reference_scalar would call nothing in the buffer undefined. */
bool reference_may_be_undefined(const Reference *run, size_t buffer);

/* Whether a loop went on or ended by the order of atomics, as one does that waits for another. */
bool reference_may_wait(const Reference *run);

/* What a kernel can see that a device may choose otherwise, and no taint follows; or NULL. */
const char *reference_guess(const Reference *run);

/*
 * Why such a scalar varies or is undefined, in a few words. For an undefined one, a line follows
 * for the place where the value arose, and one for the store.
 */
char *reference_explain(const Reference *run, size_t buffer, size_t offset, size_t size);
