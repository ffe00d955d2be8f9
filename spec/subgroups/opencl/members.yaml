about: get_sub_group_size counts a subgroup's members, whose lanes lie below it.
matrix:
  shape:
    1: {local: 1, size: 0}
    37: {local: 37, size: 0}
    37_by_8: {local: 37, size: 8}
    11x3: {local: [11, 3], size: 0}
    5x3x2: {local: [5, 3, 2], size: 0}
extensions: [__opencl_c_subgroups]
requires: $size == 0 || (device.required_subgroup_sizes & $size) != 0u
local: $local
buffers:
  ids: {type: uint, ignore: true}
  sizes:
    type: uint
    satisfies: final(sizes)[i] == sum(k, 0u, invocations, uint(final(ids)[k] == final(ids)[i]))
  lanes: {type: uint, satisfies: "final(lanes)[i] < final(sizes)[i]"}
  counts:
    type: uvec2
    satisfies: >-
      final(counts)[i] == uvec2(fold(k, 0u, invocations, n, 0u, max(n, final(ids)[k] + 1u)))
build_options: -cl-std=CL3.0
opencl_c: |
  #if $size
  __attribute__((intel_reqd_sub_group_size($size)))
  #endif
  kernel void test(global uint *ids, global uint *sizes, global uint *lanes, global uint2 *counts) {
      size_t i = get_local_linear_id();
      ids[i] = get_sub_group_id();
      sizes[i] = get_sub_group_size();
      lanes[i] = get_sub_group_local_id();
      counts[i] = (uint2)(get_num_sub_groups(), get_enqueued_num_sub_groups());
  }
