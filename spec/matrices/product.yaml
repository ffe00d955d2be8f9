about: A cooperative matrix product is right at each shape that the device lists for its types.
matrix:
  types:
    f16: {a: float16_t, b: float16_t, c: float16_t, spread: 7}
    f16_f32: {a: float16_t, b: float16_t, c: float, spread: 61}
    f32: {a: float, b: float, c: float, spread: 61}
    i8: {a: int8_t, b: int8_t, c: int, spread: 256}
    u8: {a: uint8_t, b: uint8_t, c: uint, spread: 256}
    u8_i32: {a: uint8_t, b: uint8_t, c: int, spread: 256}
    i8_u8: {a: int8_t, b: uint8_t, c: int, spread: 256}
    u8_i8: {a: uint8_t, b: int8_t, c: int, spread: 256}
  nth: [0, 1, 2, 3]
cooperative_matrix: {types: [$a, $b, $c, $c], nth: $nth}
requires: device.subgroup_size > 0u
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: device.subgroup_size
groups: 2
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
buffers:
  # Whole numbers, so that every sum is exact.
  a: {type: $a, count: 2u * M * K, init: "int(random(1u) % ${spread}u) - $spread / 2"}
  b: {type: $b, count: 2u * K * N, init: "int(random(2u) % ${spread}u) - $spread / 2"}
  c: {type: $c, count: 2u * M * N, init: random(3u) % 100u}
  product:
    type: $c
    count: 2u * M * N
    expect: "$c(c[i]) + sum(k, 0u, K, $c(a[i / N * K + k]) * $c(b[(i / (M * N) * K + k) * N + i % N]))"
kernel: |
  #include "tiles.glsl"

  void main() {
      uint tile = gl_WorkGroupID.x;
      A($a) left;
      B($b) right;
      C($c) addend;
      coopMatLoad(left, a, tile * M * K, K, BY_ROWS);
      coopMatLoad(right, b, tile * K * N, N, BY_ROWS);
      coopMatLoad(addend, c, tile * M * N, N, BY_ROWS);
      coopMatStore(coopMatMulAdd(left, right, addend), product, tile * M * N, N, BY_ROWS);
  }
