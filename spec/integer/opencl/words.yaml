about: An operation on 32-bit integers that only OpenCL C defines gives its result.
matrix:
  operation:
    negative_remainder: {call: x / 2 % (y >> 8 | 1), value: "a[i] / 2 - a[i] / 2 / (b[i] >> 8 | 1) * (b[i] >> 8 | 1)"}
    masked_left_shift: {call: (uint)x << y, value: "a[i] << (b[i] & 31)"}
    mad24: {call: "mad24(x >> 8, y >> 25, 5)", value: "(a[i] >> 8) * (b[i] >> 25) + 5"}
    upsample: {call: "upsample((short)x, (ushort)y)", value: "a[i] << 16 | b[i] & 0xffff"}
    bitselect: {call: "bitselect(x, 0x12345678, y)", value: "a[i] & ~b[i] | 0x12345678 & b[i]"}
    any_all: {call: "any((int2)(x, y)) + 2 * all((int2)(x, y))", value: "int((a[i] | b[i]) < 0) + 2 * int((a[i] & b[i]) < 0)"}
    clz_long: {call: "clz(upsample((uint)x, (uint)y))", value: "63 - findMSB(pack64(uvec2(b[i], a[i])))"}
    popcount_short: {call: popcount((short)x), value: "bitCount(a[i] & 0xffff)"}
local: 64
groups: 5
buffers:
  a: {type: int, init: "i < 256u ? edge(int, i) : random(int, 1u)"}
  b: {type: int, init: "i < 256u ? edge(int, i / 16u) : random(int, 2u)"}
  result: {type: int, expect: $value}
opencl_c: |
  kernel void test(global int *a, global int *b, global int *result)
  {
      size_t i = get_global_id(0);
      int x = a[i], y = b[i];
      result[i] = $call;
  }
