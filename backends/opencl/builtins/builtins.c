#include "backends/opencl/builtins/builtins.h"

#include "backends/opencl/builtins/probe.h"

#define MINIMUM(...) check_minimum, (&(const Minimum){__VA_ARGS__})
#define LOCAL_USE(...) check_local_memory, (&(const LocalUse){__VA_ARGS__})
#define QUERY(name, label, type) (&(const KernelQuery){name, label, sizeof(type)})

/* clang-format off */
#define KERNEL_QUERY(word, name, type)                                                             \
    {"kernel_info_size_" word, check_answer_size, QUERY(name, #name, type)},                       \
    {"kernel_info_short_" word, check_short_answer, QUERY(name, #name, type)},                     \
    {"kernel_info_roomy_" word, check_roomy_answer, QUERY(name, #name, type)},                     \
    {"kernel_info_null_device_" word, check_null_device, QUERY(name, #name, type)}

#define SUBGROUP_SHAPE(word, ...)                                                                  \
    {"subgroup_info_size_" word, check_subgroup_size, &(const GroupShape){{__VA_ARGS__}}},         \
    {"subgroup_info_count_" word, check_subgroup_count, &(const GroupShape){{__VA_ARGS__}}}

#define RANGE(word, ...) {"range_" word, check_range, &(const WorkRange){__VA_ARGS__}}
/* clang-format on */

const BuiltinCase opencl_builtins[] = {
    {"open_device", check_device_is_open},
    {"map_buffer", check_map_buffer},
    {"copy_buffer", check_copy_buffer},

    {"limit_max_group_size", MINIMUM(LIMIT_MAX_GROUP_SIZE, 1, 1)},
    {"limit_max_local_x", MINIMUM(LIMIT_MAX_LOCAL_X, 1, 1)},
    {"limit_max_local_y", MINIMUM(LIMIT_MAX_LOCAL_Y, 1, 1)},
    {"limit_max_local_z", MINIMUM(LIMIT_MAX_LOCAL_Z, 1, 1)},
    {"limit_max_shared_bytes", MINIMUM(LIMIT_MAX_SHARED_BYTES, 32768, 1024)},
    {"limit_max_uniform_bytes", MINIMUM(LIMIT_MAX_UNIFORM_BYTES, 65536, 1024)},
    {"limit_max_value_bytes", MINIMUM(LIMIT_MAX_VALUE_BYTES, 1024, 256)},
    {"limit_max_uniform_buffers", MINIMUM(LIMIT_MAX_UNIFORM_BUFFERS, 8, 4)},
    {"limit_max_allocation_bytes", check_allocation_limit},
    {"limit_storage_alignment", check_alignment},
    {"consistent_subgroups", check_subgroups_agree},
    {"consistent_features", check_features_agree},

    KERNEL_QUERY("work_group_size", CL_KERNEL_WORK_GROUP_SIZE, size_t),
    KERNEL_QUERY("compile_work_group_size", CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t[3]),
    KERNEL_QUERY("local_mem_size", CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong),
    KERNEL_QUERY("preferred_multiple", CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t),
    KERNEL_QUERY("private_mem_size", CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong),
    KERNEL_QUERY("global_work_size", CL_KERNEL_GLOBAL_WORK_SIZE, size_t[3]),

    {"kernel_info_work_group_size", check_work_group_size},
    {"kernel_info_no_compile_size", check_no_compile_size},
    {"kernel_info_compile_size", check_compile_size},
    {"kernel_info_preferred_multiple", check_preferred_multiple},
    {"kernel_info_local_declared", LOCAL_USE("local_declared", PROBE_DECLARED_BYTES, 0)},
    {"kernel_info_local_argument", LOCAL_USE("local_argument", 0, 256)},
    {"kernel_info_local_both", LOCAL_USE("local_both", PROBE_DECLARED_BYTES, 512)},
    {"kernel_info_unknown_name", check_unknown_name},
    {"kernel_info_null_kernel", check_null_kernel},
    {"kernel_info_foreign_device", check_foreign_device},

    {"global_size_of_ordinary_kernel", check_global_size_of_ordinary},
    {"global_size_of_built_in_kernel", check_global_size_of_built_in},
    {"listed_built_in_kernels", check_listed_built_ins},
    {"build_of_built_in_kernel", check_built_in_not_built},
    {"absent_built_in_kernel", check_absent_built_in},

    {"wide_global_offset", check_wide_offset, "global_offset"},
    {"wide_global_id", check_wide_offset, "global_id"},

    RANGE("odd_offset_1d", 1, {24, 1, 1}, {8, 1, 1}, {13, 0, 0}, true, true),
    RANGE("odd_offset_3d", 3, {8, 9, 4}, {4, 3, 2}, {1, 5, 7}, true, true),
    RANGE("short_group_1d", 1, {37, 1, 1}, {16, 1, 1}, .has_local = true),
    RANGE("short_group_3d", 3, {9, 8, 5}, {4, 3, 2}, .has_local = true),
    RANGE("short_group_only", 2, {5, 2, 1}, {8, 3, 1}, .has_local = true),
    RANGE("short_group_offset", 2, {11, 7, 1}, {4, 3, 1}, {6, 2, 0}, true, true),
    RANGE("chosen_size_prime", 1, {4099, 1, 1}),
    RANGE("chosen_size_3d", 3, {12, 10, 7}),
    RANGE("chosen_size_offset", 2, {64, 6, 1}, .offset = {3, 5, 0}, .has_offset = true),
    RANGE("axes_of_one", 3, {6, 1, 1}, {3, 1, 1}, .has_local = true),

    {"refuse_over_device_limit", check_over_device_limit},
    {"refuse_over_limit_by_product", check_over_limit_by_product},
    {"refuse_over_kernel_limit", check_over_kernel_limit},
    {"refuse_not_required_size", check_not_required_size},
    {"refuse_uneven_groups", check_uneven_groups},

    SUBGROUP_SHAPE("1", 1, 1, 1),
    SUBGROUP_SHAPE("37", 37, 1, 1),
    SUBGROUP_SHAPE("128", 128, 1, 1),
    SUBGROUP_SHAPE("16x4", 16, 4, 1),
    SUBGROUP_SHAPE("5x3x2", 5, 3, 2),
    {"subgroup_info_local_size_for_count", check_local_size_for_count},
    {"subgroup_info_no_local_size_for_count", check_no_local_size_for_count},
    {"subgroup_info_most_subgroups", check_most_subgroups},
    {"subgroup_info_no_compile_count", check_no_compile_count},
    {"subgroup_info_answer_size", check_subgroup_answer_size},
    {"subgroup_info_short_answer", check_subgroup_short_answer},
    {"subgroup_info_null_input", check_subgroup_null_input},
    {"subgroup_info_without_subgroups", check_subgroups_absent},
    {NULL},
};
