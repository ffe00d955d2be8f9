about: Any predicate but 0 is true, whichever of its bits are set.
matrix:
  # Counting the members whose predicate is `sought` gives the answer by `test`.
  function:
    all: {extension: __opencl_c_subgroups, sought: false, test: == 0u}
    any: {extension: __opencl_c_subgroups, sought: true, test: "> 0u"}
    non_uniform_all: {extension: cl_khr_subgroup_non_uniform_vote, sought: false, test: == 0u}
    non_uniform_any: {extension: cl_khr_subgroup_non_uniform_vote, sought: true, test: "> 0u"}
    non_uniform_reduce_logical_and:
      {extension: cl_khr_subgroup_non_uniform_arithmetic, sought: false, test: == 0u}
    non_uniform_reduce_logical_or:
      {extension: cl_khr_subgroup_non_uniform_arithmetic, sought: true, test: "> 0u"}
    non_uniform_reduce_logical_xor:
      {extension: cl_khr_subgroup_non_uniform_arithmetic, sought: true, test: "% 2u == 1u"}
extensions: [$extension]
requires: device.api_version >= 300u
local: 16
groups: 8
buffers:
  # By group: never true, always, and then in part. Each has one bit set, and never the lowest.
  terms:
    type: int
    init: int(random(1u) % 8u < uint[](0, 8, 8, 1, 1, 4, 4, 7)[i / 16u]) << 1u + i % 31u
  ids: {type: uint, ignore: true}
  results:
    type: uint
    satisfies: >-
      final(results)[i] == uint(sum(k, 0u, invocations,
          uint(final(ids)[k] == final(ids)[i] && bool(terms[k]) == $sought)) $test)
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global int *terms, global uint *ids, global uint *results) {
      size_t i = get_global_id(0);
      ids[i] = 16 * get_group_id(0) + get_sub_group_id();
      results[i] = sub_group_$function(terms[i]) != 0;
  }
