about: Each product of cooperative matrices that the device lists is right.
matrix:
  nth: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]
cooperative_matrix: {nth: $nth}
requires:
  - device.subgroup_size > 0u
  # glslang compiles no cooperative matrix of 64-bit types.
  - max(shape.a_bits, max(shape.b_bits, shape.c_bits)) <= 32u
  # GLSL gives the result the type of C.
  - shape.result_is_c
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: device.subgroup_size
groups: 2
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
  # A device chooses the precision of its sums, so floats get numbers whose sums are exact even as halves.
  SPREAD: {type: uint, value: "ShapeC(1) / ShapeC(2) > ShapeC(0) ? 7u : 256u"}
buffers:
  a: {type: ShapeA, count: 2u * M * K, init: int(random(1u) % SPREAD) - int(SPREAD / 2u)}
  b: {type: ShapeB, count: 2u * K * N, init: int(random(2u) % SPREAD) - int(SPREAD / 2u)}
  c: {type: ShapeC, count: 2u * M * N, init: random(3u) % 100u}
  product:
    type: ShapeC
    count: 2u * M * N
    expect: "c[i] + sum(k, 0u, K, ShapeC(a[i / N * K + k]) * ShapeC(b[(i / (M * N) * K + k) * N + i % N]))"
kernel: |
  #include "tiles.glsl"

  void main() {
      uint tile = gl_WorkGroupID.x;
      A(ShapeA) left;
      B(ShapeB) right;
      C(ShapeC) addend;
      coopMatLoad(left, a, tile * M * K, K, BY_ROWS);
      coopMatLoad(right, b, tile * K * N, N, BY_ROWS);
      coopMatLoad(addend, c, tile * M * N, N, BY_ROWS);
      coopMatStore(coopMatMulAdd(left, right, addend), product, tile * M * N, N, BY_ROWS);
  }
