about: Adds a loop, whose length differs among invocations.
local: 8
buffers:
  terms: {type: uint, init: [3, 1, 4, 1, 5, 9, 2, 6]}
  totals: {type: uint, expect: [0, 3, 4, 8, 9, 14, 23, 25]}
kernel: |
  void main() {
      uint total = 0u;
      for (uint k = 0u; k < gl_GlobalInvocationID.x; k++)
          total += terms[k];
      totals[gl_GlobalInvocationID.x] = total;
  }
