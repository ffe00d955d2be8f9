about: A prefix sum in shared memory is right for each group.
matrix:
  method:
    doubling: |
      for (uint step = 1u; step < size; step *= 2u) {
          barrier();
          uint earlier = n >= step ? tile[n - step] : 0u;
          barrier();
          tile[n] += earlier;
      }
    up_and_down: |
      for (uint step = 1u; step < size; step *= 2u) {
          barrier();
          if ((n + 1u) % (2u * step) == 0u) tile[n] += tile[n - step];
      }
      for (uint step = 1u << findMSB(size); step > 0u; step /= 2u) {
          barrier();
          if ((n + 1u) % (2u * step) == 0u && n + step < size) tile[n + step] += tile[n];
      }
  size: [7, 100, 256]
local: $size
groups: 2
buffers:
  terms: {type: uint, init: random(1u)}
  sums: {type: uint, expect: "sum(k, i - i % $size, i + 1u, terms[k])"}
kernel: |
  #include "group.glsl"

  shared uint tile[size];

  void main() {
      uint n = gl_LocalInvocationIndex;
      tile[n] = terms[own_element()];
      $method
      barrier();
      sums[own_element()] = tile[n];
  }
