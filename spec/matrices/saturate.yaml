about: Each saturating product of cooperative matrices that the device lists stops at the ends of its type.
matrix:
  nth: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]
cooperative_matrix: {saturate: true, nth: $nth}
requires:
  - device.subgroup_size > 0u
  # Only the last addition saturates. A * B must fit: bytes are summed in 32 bits, with a sign if either has one.
  - shape.a_bits == 8u && shape.b_bits == 8u && shape.c_bits == 32u && ShapeC(1) / ShapeC(2) == ShapeC(0)
  - ShapeC(-1) < ShapeC(0) || (ShapeA(-1) > ShapeA(0) && ShapeB(-1) > ShapeB(0))
  # GLSL gives the result the type of C.
  - shape.result_is_c
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: device.subgroup_size
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
  LEAST: {type: int, value: "ShapeC(-1) < ShapeC(0) ? int(0x80000000u) : 0"}
buffers:
  a: {type: ShapeA, count: M * K, init: "random(ShapeA, 1u)"}
  b: {type: ShapeB, count: K * N, init: "random(ShapeB, 2u)"}
  c: {type: ShapeC, count: M * N, init: "edge(ShapeC, i)"}
  product:
    type: ShapeC
    count: M * N
    expect: "clamp(int64_t(c[i]) + sum(k, 0u, K, int64_t(a[i / N * K + k]) * int64_t(b[k * N + i % N])), int64_t(LEAST), int64_t(LEAST) + 0xffffffffl)"
kernel: |
  #include "tiles.glsl"

  void main() {
      A(ShapeA) left;
      B(ShapeB) right;
      C(ShapeC) addend;
      coopMatLoad(left, a, 0, K, BY_ROWS);
      coopMatLoad(right, b, 0, N, BY_ROWS);
      coopMatLoad(addend, c, 0, N, BY_ROWS);
      coopMatStore(coopMatMulAdd(left, right, addend, gl_MatrixOperandsSaturatingAccumulation), product, 0, N, BY_ROWS);
  }
