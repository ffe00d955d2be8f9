about: sub_group_ballot takes any predicate but 0 as true.
extensions: [cl_khr_subgroup_ballot]
requires: device.api_version >= 300u
local: 32
buffers:
  terms: {type: int, init: int(i % 3u != 0u) << i}
  seats: {type: uvec2, ignore: true}
  masks:
    type: uint
    satisfies: >-
      final(masks)[i] == sum(k, 0u, invocations,
          uint(final(seats)[k].x == final(seats)[i].x && terms[k] != 0) << final(seats)[k].y)
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global int *terms, global uint2 *seats, global uint *masks) {
      size_t i = get_local_id(0);
      seats[i] = (uint2)(get_sub_group_id(), get_sub_group_local_id());
      masks[i] = sub_group_ballot(terms[i]).x;
  }
