about: Bits are counted, found and reversed at every position, and in zero and in all ones.
matrix:
  function: [bitCount, findLSB, findMSB, bitfieldReverse]
  type: {int: ivec4, uint: uvec4}
local: 48
groups: 2
buffers:
  a:
    type: $type
    init: "i < 16u ? edge($type, i) : $type(1u << i % 32u, ~(1u << i % 32u), random(1u) << i % 32u, random(int, 2u) >> i % 32u)"
  scalar: {type: uint, expect: "$function(a[i][i % 4u])"}
  vector: {type: uvec4, expect: "$function(a[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      scalar[i] = uint($function(a[i][i % 4u]));
      vector[i] = uvec4($function(a[i]));
  }
