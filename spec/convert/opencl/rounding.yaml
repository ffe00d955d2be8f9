about: A conversion rounds in the direction that its name gives, at ties too.
matrix:
  mode:
    rte: {whole: roundEven}
    rtz: {whole: trunc}
    rtp: {whole: ceil}
    rtn: {whole: floor}
local: 64
groups: 2
buffers:
  quarters: {type: float, init: float(int(i) - 64) / 4.0}
  # From 2^26 floats are 8 apart, and from 2^13 halves are.
  large: {type: int, init: "(0x4000000 + int(i / 2u)) * (i % 2u == 0u ? 1 : -1)"}
  medium: {type: float, init: "float(0x2000u + i / 2u) * (i % 2u == 0u ? 1.0 : -1.0)"}
  integers: {type: int, expect: "int($whole(quarters[i]))"}
  floats: {type: float, expect: "float($whole(double(large[i]) / 8.0lf) * 8.0lf)"}
  halves: {type: float16_t, expect: "float16_t($whole(medium[i] / 8.0) * 8.0)"}
opencl_c: |
  kernel void test(global float *quarters, global int *large, global float *medium,
                   global int *integers, global float *floats, global half *halves)
  {
      size_t i = get_global_id(0);
      integers[i] = convert_int_$mode(quarters[i]);
      floats[i] = convert_float_$mode(large[i]);
      vstore_half_$mode(medium[i], i, halves);
  }
