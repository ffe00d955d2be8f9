about: Reductions and scans over a whole group go in the order of the local linear id.
matrix:
  form:
    reduce: {end: 66u}
    scan_inclusive: {end: i % 66u + 1u}
    scan_exclusive: {end: i % 66u}
  operation:
    add_int: {name: add, type: int, glsl: int, start: 0, next: "r + terms[k]"}
    add_float: {name: add, type: float, glsl: float, start: 0, next: "r + terms[k]"}
    min_uint: {name: min, type: uint, glsl: uint, start: ~0u, next: "min(r, terms[k])"}
    min_float: {name: min, type: float, glsl: float, start: inf, next: "min(r, terms[k])"}
    max_int: {name: max, type: int, glsl: int, start: 1 << 31, next: "max(r, terms[k])"}
    max_long: {name: max, type: long, glsl: int64_t, start: 1l << 63, next: "max(r, terms[k])"}
extensions: [__opencl_c_work_group_collective_functions]
requires: device.int64
local: [11, 3, 2]
groups: [1, 1, 2]
buffers:
  terms: {type: $glsl, init: "$glsl(random(int, 1u) >> 15)"}
  results:
    type: $glsl
    expect: fold(k, i / 66u * 66u, i / 66u * 66u + $end, r, $glsl($start), $next)
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global $type *terms, global $type *results) {
      size_t i = get_global_linear_id();
      results[i] = work_group_${form}_$name(terms[i]);
  }
