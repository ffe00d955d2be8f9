about: Arithmetic with a constant, which compilers turn into shifts and multiplications, is right for every operand.
matrix:
  operation:
    quotient: {sign: /, mask: ~$type(0)}
    remainder: {sign: "%", mask: $greatest}
    product: {sign: "*", mask: ~$type(0)}
  type:
    int8_t: {vector: i8vec4, greatest: int8_t(127), others: "-8, -7, 100, 127"}
    uint8_t: {vector: u8vec4, greatest: uint8_t(255), others: "128, 129, 100, 255"}
    int16_t: {vector: i16vec4, greatest: 32767s, others: "-256, -7, 1000, 32767"}
    uint16_t: {vector: u16vec4, greatest: 65535us, others: "32768, 32769, 1000, 65535"}
    int: {vector: ivec4, greatest: 0x7fffffff, others: "-65536, -7, 641, 0x7fffffff"}
    uint: {vector: uvec4, greatest: 0xffffffffu, others: "0x80000000u, 0x80000001u, 641, 0xffffffffu"}
    int64_t: {vector: i64vec4, greatest: 0x7fffffffffffffffl, others: "-0x100000000l, -7, 1000000007, 0x100000001l"}
    uint64_t: {vector: u64vec4, greatest: ~0ul, others: "1ul << 63, 1ul << 32, 1000000007, ~0ul"}
exclude: {operation: product, type: [uint8_t, int16_t, uint, uint64_t]}
local: 64
groups: 4
buffers:
  a: {type: $type, init: "(i < 16u ? edge($type, i) : random($type, 1u)) & $mask"}
  by_small: {type: $vector, expect: "a[i] $sign $vector(3, 7, 10, 16)"}
  by_others: {type: $vector, expect: "a[i] $sign ($vector($others) & $mask)"}
kernel: |
  const $vector small = $vector(3, 7, 10, 16), others = $vector($others) & $mask;

  void main() {
      uint i = invocation_index();
      by_small[i] = a[i] $sign small;
      by_others[i] = $vector(a[i] $sign others.x, a[i] $sign others.y, a[i] $sign others.zw);
  }
