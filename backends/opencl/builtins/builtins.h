/* The cases that test OpenCL's own calls, queries and limits. Each is a BuiltinCase.run. */
#pragma once

#include "backends/opencl/device.h"

extern const BuiltinCase opencl_builtins[];

typedef bool Check(Device *base, const void *data, GError **error);

/* transfers.c */
Check check_map_buffer, check_copy_buffer;

/* device_info.c */
typedef struct {
    Limit limit;
    uint64_t full, embedded; /* the least in each profile */
} Minimum;

Check check_minimum; /* takes a Minimum */
Check check_allocation_limit, check_alignment, check_subgroups_agree, check_features_agree;

/* kernel_info.c */
typedef struct {
    cl_kernel_work_group_info name;
    const char *label;
    size_t size;
} KernelQuery;

/* These four take a KernelQuery. */
Check check_answer_size, check_short_answer, check_roomy_answer, check_null_device;

typedef struct {
    const char *entry;
    size_t declared, given; /* bytes of local memory; `given` is its argument's, if it has one */
} LocalUse;

Check check_local_memory; /* takes a LocalUse */
Check check_work_group_size, check_no_compile_size, check_compile_size, check_preferred_multiple,
    check_unknown_name, check_null_kernel, check_foreign_device;

/* global_size.c */
Check check_global_size_of_ordinary, check_global_size_of_built_in, check_listed_built_ins,
    check_built_in_not_built, check_absent_built_in;

/* wide_offset.c */
Check check_wide_offset; /* takes the name of a kernel */

/* ranges.c */
Check check_range; /* takes a WorkRange, whose unused axes have sizes of 1 */

/* refusals.c */
Check check_over_device_limit, check_over_limit_by_product, check_over_kernel_limit,
    check_not_required_size, check_uneven_groups;

/* subgroup_info.c */
typedef struct {
    size_t local[3];
} GroupShape;

Check check_subgroup_size, check_subgroup_count; /* take a GroupShape */
Check check_local_size_for_count, check_no_local_size_for_count, check_most_subgroups,
    check_no_compile_count, check_subgroup_answer_size, check_subgroup_short_answer,
    check_subgroup_null_input, check_subgroups_absent;
