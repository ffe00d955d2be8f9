about: A sorting network in shared memory orders each group's keys.
matrix:
  network:
    bitonic: |
      for (uint run = 2u; run <= size; run *= 2u)
          for (uint gap = run / 2u; gap > 0u; gap /= 2u)
              order(n, n ^ gap, (n & gap) == 0u, (n & run) == 0u);
    odd_even: |
      for (uint round = 0u; round < size; round++)
          order(n, n + 1u, (n + round) % 2u == 0u && n + 1u < size, true);
  size: [16, 128]
local: $size
groups: 2
buffers:
  keys: {type: uint, init: (i * 37u + 11u) % $size * 1000u + i / $size, expect: i % $size * 1000u + i / $size}
kernel: |
  #include "group.glsl"

  shared uint tile[size];

  void order(uint left, uint right, bool acts, bool rising) {
      barrier();
      if (acts && tile[left] > tile[right] == rising) {
          uint held = tile[left];
          tile[left] = tile[right];
          tile[right] = held;
      }
  }

  void main() {
      uint n = gl_LocalInvocationIndex;
      tile[n] = keys[own_element()];
      $network
      barrier();
      keys[own_element()] = tile[n];
  }
