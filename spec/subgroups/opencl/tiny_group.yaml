about: Broadcast-first works in a group that is smaller than a subgroup, in a kernel that does nothing else.
matrix:
  type: [float, uint]
  operand:
    computed: ($type)(100u + i)
    loaded: terms[i]
  local: [2, 4]
extensions: [cl_khr_subgroup_ballot]
requires: [device.api_version >= 300u, kernel.subgroup_size >= $local]
local: $local
buffers:
  terms: {type: $type, init: $type(100u + i)}
  # All get the term of the same work-item, whichever has the first lane.
  results:
    type: $type
    satisfies: sum(k, 0u, invocations, uint(final(results)[i] == terms[k] && final(results)[0] == terms[k])) == 1u
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global $type *terms, global $type *results) {
      uint i = get_global_id(0);
      results[i] = sub_group_broadcast_first($operand);
  }
