about: Groups that run at the same time each have shared memory of their own.
matrix:
  groups: {row: 128, grid: [4, 4, 8]}
local: 16
groups: $groups
buffers:
  result: {type: uint, expect: 16u * (i ^ 15u) + 120u}
kernel: |
  shared uint tile[16];

  void main() {
      uint n = gl_LocalInvocationIndex, sum = 0u;
      for (uint k = 0u; k < 16u; k++) {
          tile[n] = invocation_index() + k;
          barrier();
          sum += tile[n ^ 15u];
          barrier();
      }
      result[invocation_index()] = sum;
  }
