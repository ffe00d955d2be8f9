about: One of OpenCL C's own integer functions is right for every pair of edge values.
matrix:
  function:
    add_sat: {call: "add_sat(x, y)", value: "clamp(i64vec4(a[i]) + i64vec4(b[i]), $least, $greatest)"}
    sub_sat: {call: "sub_sat(x, y)", value: "clamp(i64vec4(a[i]) - i64vec4(b[i]), $least, $greatest)"}
    hadd: {call: "hadd(x, y)", value: "i64vec4(a[i]) + i64vec4(b[i]) >> 1"}
    rhadd: {call: "rhadd(x, y)", value: "i64vec4(a[i]) + i64vec4(b[i]) + 1 >> 1"}
    abs_diff: {call: "as_${element}4(abs_diff(x, y))", value: "abs(i64vec4(a[i]) - i64vec4(b[i]))"}
    mul_hi: {call: "mul_hi(x, y)", value: "i64vec4(a[i]) * i64vec4(b[i]) >> $bits"}
    mad_sat: {call: "mad_sat(x, y, x)", value: "clamp(i64vec4(a[i]) * i64vec4(b[i]) + i64vec4(a[i]), $least, $greatest)"}
    rotate: {call: "rotate(x, y)", value: "i64vec4(a[i]) << (i64vec4(b[i]) & $bits - 1) | (i64vec4(a[i]) & (1l << $bits) - 1) >> $bits - (i64vec4(b[i]) & $bits - 1)"}
    masked_shift: {call: x >> y, value: "i64vec4(a[i]) >> (i64vec4(b[i]) & $bits - 1)"}
    select: {call: "select(x, ~x, y)", value: "i64vec4(a[i]) ^ -(i64vec4(b[i]) >> $bits - 1 & 1)"}
  element:
    uchar: {vector: u8vec4, bits: 8l, least: 0l, greatest: 255l}
    int: {vector: ivec4, bits: 32l, least: -0x80000000l, greatest: 0x7fffffffl}
local: 64
groups: 5
buffers:
  a: {type: $vector, init: "i < 256u ? edge($vector, i) : random($vector, 1u)"}
  b: {type: $vector, init: "i < 256u ? edge($vector, i / 16u) : random($vector, 2u)"}
  result: {type: $vector, expect: $value}
opencl_c: |
  kernel void test(global ${element}4 *a, global ${element}4 *b, global ${element}4 *result)
  {
      size_t i = get_global_id(0);
      ${element}4 x = a[i], y = b[i];
      result[i] = $call;
  }
