/* What follows from a compiler's extensions. */
#include "shaders/translate/translator.h"

const Dialect dialect_complete = {
    .extensions =
        (const char *const[]){
            "cl_khr_fp16",
            "cl_khr_fp64",
            "cl_khr_int64_base_atomics",
            "cl_khr_int64_extended_atomics",
            "cl_khr_subgroups",
            "cl_khr_subgroup_ballot",
            "cl_khr_subgroup_clustered_reduce",
            "cl_khr_subgroup_extended_types",
            "cl_khr_subgroup_non_uniform_arithmetic",
            "cl_khr_subgroup_non_uniform_vote",
            "cl_khr_subgroup_rotate",
            "cl_khr_subgroup_shuffle",
            "cl_khr_subgroup_shuffle_relative",
            "cl_intel_required_subgroup_size",
            "__opencl_c_atomic_order_acq_rel",
            "__opencl_c_atomic_scope_device",
            NULL,
        },
    .c_version = 300,
    .features = FEATURE_BIT(FEATURE_COUNT) - 1,
};

static const struct {
    const char *name;
    unsigned abilities;
} extensions[] = {
    {"cl_khr_fp16", HAS_HALF},
    {"cl_khr_subgroups", HAS_SUBGROUPS},
    {"__opencl_c_subgroups", HAS_SUBGROUPS},
    {"cl_intel_subgroups", HAS_SUBGROUPS | HAS_INTEL_SHUFFLE},
    {"cl_khr_subgroup_ballot", HAS_BALLOT},
    {"cl_khr_subgroup_clustered_reduce", HAS_CLUSTERED},
    {"cl_khr_subgroup_extended_types", HAS_SMALL_TYPES},
    {"cl_khr_subgroup_non_uniform_arithmetic", HAS_ARITHMETIC},
    {"cl_khr_subgroup_non_uniform_vote", HAS_VOTE},
    {"cl_khr_subgroup_rotate", HAS_ROTATE},
    {"cl_khr_subgroup_shuffle", HAS_SHUFFLE},
    {"cl_khr_subgroup_shuffle_relative", HAS_RELATIVE},
};

/*
 * Any one of the abilities gives the feature. Where that holds only for some types, or only
 * outside branches, the translator refuses the rest by name.
 */
static const struct {
    Feature feature;
    unsigned abilities;
} features[] = {
    {FEATURE_SUBGROUPS, HAS_SUBGROUPS},
    {FEATURE_SUBGROUP_VOTE, HAS_SUBGROUPS},
    {FEATURE_SUBGROUP_BALLOT, HAS_BALLOT},
    {FEATURE_SUBGROUP_ARITHMETIC, HAS_SUBGROUPS},
    {FEATURE_SUBGROUP_SHUFFLE, HAS_SHUFFLE | HAS_INTEL_SHUFFLE},
    {FEATURE_SUBGROUP_SHUFFLE_RELATIVE, HAS_RELATIVE | HAS_SHUFFLE | HAS_INTEL_SHUFFLE},
    {FEATURE_SUBGROUP_CLUSTERED, HAS_CLUSTERED | HAS_SHUFFLE},
    {FEATURE_SUBGROUP_QUAD, HAS_SHUFFLE | HAS_INTEL_SHUFFLE},
    {FEATURE_SUBGROUP_ROTATE, HAS_ROTATE | HAS_SHUFFLE | HAS_INTEL_SHUFFLE},
    {FEATURE_SUBGROUP_EXTENDED_TYPES, HAS_SUBGROUPS},
    {FEATURE_SUBGROUP_DYNAMIC_BROADCAST, HAS_BALLOT},
};

bool dialect_lists(const Dialect *dialect, const char *extension)
{
    return dialect->extensions && g_strv_contains(dialect->extensions, extension);
}

unsigned dialect_abilities(const Dialect *dialect)
{
    unsigned abilities = dialect->ptx ? HAS_PTX : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++) {
        if (dialect_lists(dialect, extensions[i].name))
            abilities |= extensions[i].abilities;
    }
    if (!(abilities & HAS_SUBGROUPS))
        return (abilities & (HAS_HALF | HAS_PTX)) | (dialect->ptx ? HAS_PTX_SUBGROUPS : 0);
    /* Khronos's subgroup functions are declared only from OpenCL C 2.0 on. */
    if (dialect->c_version < 200)
        return abilities;
    if (dialect->c_version < 300 || (dialect_lists(dialect, "__opencl_c_atomic_order_acq_rel") &&
                                     dialect_lists(dialect, "__opencl_c_atomic_scope_device")))
        abilities |= HAS_DEVICE_FENCE;
    return abilities | HAS_SCOPES;
}

const char *dialect_options(const Dialect *dialect)
{
    if (dialect_abilities(dialect) & HAS_SCOPES)
        return dialect->c_version >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
    return dialect->c_version >= 102 ? "-cl-std=CL1.2" : "";
}

FeatureSet dialect_features(const Dialect *dialect)
{
    unsigned abilities = dialect_abilities(dialect);
    FeatureSet set =
        abilities & (HAS_DEVICE_FENCE | HAS_PTX) ? FEATURE_BIT(FEATURE_DEVICE_ORDERING) : 0;
    for (size_t i = 0; i < G_N_ELEMENTS(features); i++) {
        if (abilities & (features[i].abilities | HAS_PTX_SUBGROUPS))
            set |= FEATURE_BIT(features[i].feature);
    }
    return set;
}
