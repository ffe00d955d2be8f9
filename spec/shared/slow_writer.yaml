about: A barrier waits for an invocation that comes long after the others.
matrix:
  slow: {first: 0u, last: 127u}
local: 128
buffers:
  rounds: {type: uint, init: "i == $slow ? 3000u : 1u"}
  result: {type: uint, expect: "fold(k, 0u, 3000u, x, 1u, x * 1664525u + k)"}
kernel: |
  shared uint tile[128];

  void main() {
      uint i = invocation_index(), x = 1u;
      for (uint k = 0u; k < rounds[i]; k++)
          x = x * 1664525u + k;
      tile[i] = x;
      barrier();
      result[i] = tile[$slow];
  }
