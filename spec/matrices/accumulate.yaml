about: Each subgroup of a group sums its own products of cooperative matrices in a loop, from vectors of packed words.
cooperative_matrix: {types: [float16_t, float16_t, float, float]}
requires: [device.subgroup_size > 0u, shape.k % 8u == 0u && shape.n % 8u == 0u]
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: 2u * device.subgroup_size
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
values:
  rounds: {type: uint, value: 3}
buffers:
  # Two tiles above each other, each three long; and three tiles above each other.
  a: {type: f16vec4, count: 2u * M * 3u * K / 4u, init: "ivec4(random(uvec4, 1u) % 9u) - 4"}
  b: {type: f16vec4, count: 3u * K * N / 4u, init: "ivec4(random(uvec4, 2u) % 9u) - 4"}
  product:
    type: float
    count: 2u * M * N
    expect: "sum(k, 0u, 3u * K, float(a[(i / N * 3u * K + k) / 4u][k % 4u]) * float(b[(k * N + i % N) / 4u][i % 4u]))"
kernel: |
  #include "tiles.glsl"

  void main() {
      C(float) sum = C(float)(0.0);
      for (uint round = 0u; round < rounds; round++) {
          A(float16_t) left;
          B(float16_t) right;
          coopMatLoad(left, a, (gl_SubgroupID * M * 3u + round) * K / 4u, 3u * K / 4u, BY_ROWS);
          coopMatLoad(right, b, round * K * N / 4u, N / 4u, BY_ROWS);
          sum = coopMatMulAdd(left, right, sum);
      }
      coopMatStore(sum, product, gl_SubgroupID * M * N, N, BY_ROWS);
  }
