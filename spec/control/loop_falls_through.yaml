about: A sum from a loop in one case of a switch reaches the case that follows.
values:
  chosen: {type: uint, value: 1}
buffers:
  result: {type: uint, expect: 31 * 31 * 31 * 31}
kernel: |
  uint sum = 1u;
  shared bool tile[1];
  void main() {
      tile[0] = bool(gl_LocalInvocationIndex);
      switch (chosen) {
      case 1u:
          uint k = 0u;
          while (k++ < 3u)
              sum = sum * 31u + uint(tile[0]);
      case 0u:
          sum *= 31u;
      }
      result[0] = sum;
  }
