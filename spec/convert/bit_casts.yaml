about: A bit cast keeps every bit, with the first component in the lowest.
matrix:
  cast:
    float_int: {from: vec3, to: ivec3, there: floatBitsToInt, back: intBitsToFloat}
    float_uint: {from: float, to: uint, there: floatBitsToUint, back: uintBitsToFloat}
    half_uint16: {from: f16vec3, to: u16vec3, there: halfBitsToUint16, back: uint16BitsToHalf}
    double_int64: {from: dvec2, to: i64vec2, there: doubleBitsToInt64, back: int64BitsToDouble}
    bytes_uint16: {from: u8vec2, to: uint16_t, there: pack16, back: unpack8}
    bytes_int: {from: i8vec4, to: int, there: pack32, back: unpack8}
    shorts_uint: {from: u16vec2, to: uint, there: pack32, back: unpack16}
    shorts_int64: {from: i16vec4, to: int64_t, there: pack64, back: unpack16}
    words_uint64: {from: uvec2, to: uint64_t, there: pack64, back: unpack32}
    halves_uint: {from: f16vec2, to: uint, there: packFloat2x16, back: unpackFloat2x16}
    double_words: {from: double, to: uvec2, there: unpackDouble2x32, back: packDouble2x32}
local: 32
buffers:
  a: {type: $from, init: "random($from, 1u)"}
  b: {type: $to, init: "$there(random($from, 2u))"}
  forward: {type: $to, expect: "$there(a[i])"}
  backward: {type: $from, expect: "$back(b[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      forward[i] = $there(a[i]);
      backward[i] = $back(b[i]);
  }
