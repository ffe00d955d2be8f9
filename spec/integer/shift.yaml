about: A shift by every count below the width fills with zeros, or with the sign if it is a signed one to the right.
matrix:
  direction: {left: "<<", right: ">>"}
  type:
    int8: {vector: i8vec4, bits: 8u}
    uint8: {vector: u8vec4, bits: 8u}
    int16: {vector: i16vec4, bits: 16u}
    uint16: {vector: u16vec4, bits: 16u}
    int: {vector: ivec4, bits: 32u}
    uint: {vector: uvec4, bits: 32u}
    int64: {vector: i64vec4, bits: 64u}
    uint64: {vector: u64vec4, bits: 64u}
exclude: {direction: left, type: [int8, uint16, int64]}
local: 64
groups: 6
buffers:
  a: {type: $vector, init: "i < 256u ? edge($vector, i / 16u) : random($vector, 1u)"}
  counts: {type: $vector, init: "(i * 5u + uvec4(0, 1, 2, 3)) % $bits"}
  by_own_type: {type: $vector, expect: "a[i] $direction counts[i]"}
  by_one_uint: {type: $vector, expect: "a[i] $direction uint(counts[i].x)"}
  by_constant: {type: $vector, expect: "a[i] $direction uvec4(0, 1, $bits / 2u, $bits - 1u)"}
kernel: |
  void main() {
      uint i = invocation_index();
      by_own_type[i] = $vector(a[i].x $direction counts[i].x, a[i].yzw $direction counts[i].yzw);
      by_one_uint[i] = a[i] $direction uint(counts[i].x);
      by_constant[i] = a[i] $direction uvec4(0, 1, $bits / 2u, $bits - 1u);
  }
