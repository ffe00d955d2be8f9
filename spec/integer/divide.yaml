about: Division rounds toward zero and heeds the sign; a remainder is promised only where neither operand is negative.
matrix:
  operation:
    quotient: {sign: /, mask: ~$vector(0)}
    remainder: {sign: "%", mask: ~$least}
  type:
    int8: {vector: i8vec4, bits: 8u, least: i8vec4(0x80)}
    uint8: {vector: u8vec4, bits: 8u, least: u8vec4(0)}
    int16: {vector: i16vec4, bits: 16u, least: i16vec4(0x8000)}
    uint16: {vector: u16vec4, bits: 16u, least: u16vec4(0)}
    int: {vector: ivec4, bits: 32u, least: ivec4(1 << 31)}
    uint: {vector: uvec4, bits: 32u, least: uvec4(0)}
    int64: {vector: i64vec4, bits: 64u, least: i64vec4(1l << 63)}
    uint64: {vector: u64vec4, bits: 64u, least: u64vec4(0)}
local: 64
groups: 8
buffers:
  a: {type: $vector, init: "(i < 256u ? edge($vector, i) : random($vector, 1u)) & $mask"}
  any_b: {type: $vector, init: "(i < 256u ? edge($vector, i / 16u) : random($vector, 2u) >> i % $bits) & $mask"}
  # Never zero, nor -1 under the least integer.
  b:
    type: $vector
    init: >-
      mix(any_b[i], $vector(7), bvec4(uvec4(equal(any_b[i], $vector(0))) |
                                      uvec4(equal(~any_b[i] | a[i] ^ $least, $vector(0)))))
  result: {type: $vector, expect: "a[i] $sign b[i]"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector(a[i].x $sign b[i].x, a[i].yzw $sign b[i].yzw);
  }
