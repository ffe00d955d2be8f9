about: The moves that only OpenCL has fetch from the right lane.
matrix:
  # `from` is the source lane. One of `size` or more stands for that lane's second operand.
  function:
    broadcast_vector:
      extension: cl_khr_subgroup_extended_types
      call: sub_group_broadcast((uint8)(0, 1, 2, 3, 4, term, 6, 7), 1u).s5
      from: 1
    non_uniform_broadcast_vector:
      extension: cl_khr_subgroup_ballot
      call: sub_group_non_uniform_broadcast((uint3)(0, 1, term), 1u).z
      from: 1
    rotate:
      extension: cl_khr_subgroup_rotate
      call: sub_group_rotate(term, 3)
      from: (lane + 3) % size
    clustered_rotate:
      extension: cl_khr_subgroup_rotate
      call: sub_group_clustered_rotate(term, 3, 4u)
      from: (lane & ~3) + (lane + 3) % 4
    intel_shuffle_vector:
      extension: cl_intel_subgroups
      call: intel_sub_group_shuffle((uint4)(0, 1, term, 3), size - 1 - lane).z
      from: size - 1 - lane
    intel_shuffle_xor:
      extension: cl_intel_subgroups
      call: intel_sub_group_shuffle_xor(term, 3u)
      from: lane ^ 3
    intel_shuffle_down:
      extension: cl_intel_subgroups
      call: intel_sub_group_shuffle_down(term, ~term, 3u)
      from: lane + 3
    intel_shuffle_up:
      extension: cl_intel_subgroups
      call: intel_sub_group_shuffle_up(~term, term, 3u)
      from: (lane + 2 * size - 3) % (2 * size)
extensions: [$extension]
requires:
  - device.api_version >= 300u
  - kernel.subgroup_size >= 4u && 64u % kernel.subgroup_size == 0u
local: 64
buffers:
  terms: {type: uint, init: random(1u)}
  # Subgroup, lane, source lane, and a mask that turns the first operand into the second.
  seats: {type: uvec4, ignore: true}
  results:
    type: uint
    satisfies: >-
      final(results)[i] == (final(seats)[i].w ^ sum(k, 0u, invocations,
          final(seats)[k].xy == final(seats)[i].xz ? terms[k] : 0u))
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global uint *terms, global uint4 *seats, global uint *results) {
      size_t i = get_local_id(0);
      uint term = terms[i], lane = get_sub_group_local_id(), size = get_max_sub_group_size();
      uint from = $from;
      seats[i] = (uint4)(get_sub_group_id(), lane, from % size, from < size ? 0u : ~0u);
      results[i] = $call;
  }
