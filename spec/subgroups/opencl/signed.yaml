about: The signed overloads of add and mul, which no translated kernel calls, are right.
matrix:
  function:
    reduce_add: {extension: __opencl_c_subgroups, start: 0, sign: +, counts: true}
    scan_inclusive_add:
      extension: __opencl_c_subgroups
      start: 0
      sign: +
      counts: final(seats)[k].y <= final(seats)[i].y
    non_uniform_scan_exclusive_mul:
      extension: cl_khr_subgroup_non_uniform_arithmetic
      start: 1
      sign: "*"
      counts: final(seats)[k].y < final(seats)[i].y
  type:
    int: {glsl: int}
    long: {glsl: int64_t}
extensions: [$extension]
requires: device.api_version >= 300u && device.int64
local: 37
buffers:
  terms: {type: $glsl, init: "int[](-1, 2, 1, -3)[random(1u) % 4u]"}
  seats: {type: uvec2, ignore: true}
  results:
    type: $glsl
    satisfies: >-
      final(results)[i] == fold(k, 0u, invocations, r, $glsl($start),
          final(seats)[k].x == final(seats)[i].x && $counts ? r $sign terms[k] : r)
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global $type *terms, global uint2 *seats, global $type *results) {
      size_t i = get_local_id(0);
      seats[i] = (uint2)(get_sub_group_id(), get_sub_group_local_id());
      results[i] = sub_group_$function(terms[i]);
  }
