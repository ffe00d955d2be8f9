/* The optional features that a kernel may need and a device may offer. */
#pragma once

#include <stdint.h>

/* What a device may lack. Each name is also a fact for specs, as in `device.int64`. */
typedef enum {
    FEATURE_INT8,
    FEATURE_INT16,
    FEATURE_INT64,
    FEATURE_FLOAT16,
    FEATURE_FLOAT64,
    FEATURE_STORAGE8, /* 8-bit types in storage buffers; likewise uniform buffers and values */
    FEATURE_STORAGE16,
    FEATURE_UNIFORM8,
    FEATURE_UNIFORM16,
    FEATURE_VALUE8,
    FEATURE_VALUE16,
    FEATURE_BUFFER_ATOMIC64,
    FEATURE_SHARED_ATOMIC64,
    FEATURE_SCALAR_LAYOUT,
    FEATURE_UNIFORM_STD430,
    FEATURE_MEMORY_MODEL, /* the Vulkan memory model, at device scope */
    FEATURE_ZERO_INITIALIZED_SHARED,
    FEATURE_BUFFER_VARIABLE_POINTERS, /* into storage buffers */
    FEATURE_VARIABLE_POINTERS,        /* into shared memory too */
    FEATURE_STORAGE_ARRAY_INDEXING,   /* an array of buffers, by a variable that is uniform */
    FEATURE_UNIFORM_ARRAY_INDEXING,
    FEATURE_RUNTIME_BUFFER_ARRAYS, /* an array of buffers without a length */
    FEATURE_INTEGER_DOT_PRODUCT,
    FEATURE_LAUNCH_OFFSET,
    FEATURE_EMPTY_LAUNCH, /* a launch of zero groups is allowed */
    FEATURE_SUBGROUPS,
    FEATURE_SUBGROUP_VOTE,
    FEATURE_SUBGROUP_BALLOT,
    FEATURE_SUBGROUP_ARITHMETIC,
    FEATURE_SUBGROUP_SHUFFLE,
    FEATURE_SUBGROUP_SHUFFLE_RELATIVE,
    FEATURE_SUBGROUP_CLUSTERED,
    FEATURE_SUBGROUP_QUAD,
    FEATURE_SUBGROUP_EXTENDED_TYPES, /* 8-, 16- and 64-bit integers and halves as operands */
    FEATURE_SUBGROUP_DYNAMIC_BROADCAST,
    FEATURE_FULL_SUBGROUPS, /* Program.full_subgroups is honoured */
    FEATURE_DENORMAL16,     /* the API promises to keep denormals of this width */
    FEATURE_DENORMAL32,
    FEATURE_DENORMAL64,
    FEATURE_INF_NAN,       /* the API promises to keep infinities and NaNs through arithmetic */
    FEATURE_INF_NAN_MODE,  /* likewise for 32 bits, to SPIR-V that asks by an execution mode */
    FEATURE_ROUND_NEAREST, /* the API promises that 32-bit floats round to nearest even */
    FEATURE_INF_NAN16,     /* as FEATURE_INF_NAN and FEATURE_ROUND_NEAREST, for halves */
    FEATURE_ROUND_NEAREST16,
    FEATURE_FULL_PROFILE, /* OpenCL's; the embedded one is less accurate, and may lose -0 */
    FEATURE_SUBGROUP_UNIFORM_CONTROL_FLOW, /* a subgroup reconverges as a whole group does */
    FEATURE_EXPLICIT_SHARED_LAYOUT,        /* blocks in shared memory, which alias one another */
    FEATURE_EXPLICIT_SHARED8,              /* 8-bit types in those blocks */
    FEATURE_EXPLICIT_SHARED16,
    FEATURE_FLOAT_ATOMICS, /* of some kind; the backend checks each operation, width and memory */
    FEATURE_FLOAT_MODES,   /* execution modes for denormals and rounding, likewise */
    FEATURE_SUBGROUP_ROTATE,
    FEATURE_MAXIMAL_RECONVERGENCE,
    FEATURE_COOPERATIVE_MATRIX,
    FEATURE_BUFFER_ADDRESS,
    FEATURE_ROBUST_BUFFERS, /* beyond a bound range, loads give zero and stores are dropped */
    FEATURE_INDIRECT_LAUNCH,
    FEATURE_DEVICE_ORDERING, /* the API promises that release and acquire work between groups */
    FEATURE_COUNT,
} Feature;

typedef uint64_t FeatureSet;
_Static_assert(FEATURE_COUNT < 64, "a FeatureSet has a bit for each");
#define FEATURE_BIT(feature) ((FeatureSet)1 << (feature))

/* The enumerator in lower case, without its prefix: "subgroup_ballot". */
const char *feature_name(Feature feature);
