about: A saturating product of cooperative matrices stops at the ends of its type.
matrix:
  types:
    i8: {a: int8_t, b: int8_t, c: int, least: -2147483648l, most: 2147483647l}
    u8: {a: uint8_t, b: uint8_t, c: uint, least: 0l, most: 4294967295l}
    i8_u8: {a: int8_t, b: uint8_t, c: int, least: -2147483648l, most: 2147483647l}
    u8_i8: {a: uint8_t, b: int8_t, c: int, least: -2147483648l, most: 2147483647l}
  nth: [0, 1, 2]
cooperative_matrix: {types: [$a, $b, $c, $c], saturate: true, nth: $nth}
requires: device.subgroup_size > 0u
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: device.subgroup_size
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
buffers:
  a: {type: $a, count: M * K, init: "random($a, 1u)"}
  b: {type: $b, count: K * N, init: "random($b, 2u)"}
  c: {type: $c, count: M * N, init: "edge($c, i)"}
  product:
    type: $c
    count: M * N
    expect: "clamp(int64_t(c[i]) + sum(k, 0u, K, int64_t(a[i / N * K + k]) * int64_t(b[k * N + i % N])), $least, $most)"
kernel: |
  #include "tiles.glsl"

  void main() {
      A($a) left;
      B($b) right;
      C($c) addend;
      coopMatLoad(left, a, 0, K, BY_ROWS);
      coopMatLoad(right, b, 0, N, BY_ROWS);
      coopMatLoad(addend, c, 0, N, BY_ROWS);
      coopMatStore(coopMatMulAdd(left, right, addend, gl_MatrixOperandsSaturatingAccumulation), product, 0, N, BY_ROWS);
  }
