#include "shaders/spirv/features.h"

static const char *const feature_names[FEATURE_COUNT] = {
    [FEATURE_INT8] = "int8",
    [FEATURE_INT16] = "int16",
    [FEATURE_INT64] = "int64",
    [FEATURE_FLOAT16] = "float16",
    [FEATURE_FLOAT64] = "float64",
    [FEATURE_STORAGE8] = "storage8",
    [FEATURE_STORAGE16] = "storage16",
    [FEATURE_UNIFORM8] = "uniform8",
    [FEATURE_UNIFORM16] = "uniform16",
    [FEATURE_VALUE8] = "value8",
    [FEATURE_VALUE16] = "value16",
    [FEATURE_BUFFER_ATOMIC64] = "buffer_atomic64",
    [FEATURE_SHARED_ATOMIC64] = "shared_atomic64",
    [FEATURE_SCALAR_LAYOUT] = "scalar_layout",
    [FEATURE_UNIFORM_STD430] = "uniform_std430",
    [FEATURE_MEMORY_MODEL] = "memory_model",
    [FEATURE_ZERO_INITIALIZED_SHARED] = "zero_initialized_shared",
    [FEATURE_LAUNCH_OFFSET] = "launch_offset",
    [FEATURE_EMPTY_LAUNCH] = "empty_launch",
    [FEATURE_SUBGROUPS] = "subgroups",
    [FEATURE_SUBGROUP_VOTE] = "subgroup_vote",
    [FEATURE_SUBGROUP_BALLOT] = "subgroup_ballot",
    [FEATURE_SUBGROUP_ARITHMETIC] = "subgroup_arithmetic",
    [FEATURE_SUBGROUP_SHUFFLE] = "subgroup_shuffle",
    [FEATURE_SUBGROUP_SHUFFLE_RELATIVE] = "subgroup_shuffle_relative",
    [FEATURE_SUBGROUP_CLUSTERED] = "subgroup_clustered",
    [FEATURE_SUBGROUP_QUAD] = "subgroup_quad",
    [FEATURE_SUBGROUP_EXTENDED_TYPES] = "subgroup_extended_types",
    [FEATURE_SUBGROUP_DYNAMIC_BROADCAST] = "subgroup_dynamic_broadcast",
    [FEATURE_FULL_SUBGROUPS] = "full_subgroups",
    [FEATURE_DENORMAL16] = "denormal16",
    [FEATURE_DENORMAL32] = "denormal32",
    [FEATURE_DENORMAL64] = "denormal64",
    [FEATURE_INF_NAN] = "inf_nan",
    [FEATURE_INF_NAN_MODE] = "inf_nan_mode",
    [FEATURE_ROUND_NEAREST] = "round_nearest",
    [FEATURE_INF_NAN16] = "inf_nan16",
    [FEATURE_ROUND_NEAREST16] = "round_nearest16",
    [FEATURE_FULL_PROFILE] = "full_profile",
};

const char *feature_name(Feature feature)
{
    return feature_names[feature];
}
