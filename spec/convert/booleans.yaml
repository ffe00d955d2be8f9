about: Every number but zero is true, whichever of its bits are set, and true is one.
matrix:
  type:
    uint8: {vector: u8vec4, value: u8vec4(1u << i % 8u)}
    int16: {vector: i16vec4, value: i16vec4(1u << i % 16u)}
    int: {vector: ivec4, value: ivec4(1u << i % 32u)}
    uint64: {vector: u64vec4, value: u64vec4(1ul << i)}
    half: {vector: f16vec4, value: "random(f16vec4, 1u)"}
    float: {vector: vec4, value: "random(vec4, 1u)"}
    double: {vector: dvec4, value: "random(dvec4, 1u)"}
local: 64
buffers:
  a: {type: $vector, init: "$value * $vector(i % 3u != 0u, true, false, i % 5u == 0u)"}
  result: {type: $vector, expect: "$vector(bvec4(a[i]))"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector(bool(a[i].x), bvec3(a[i].yzw));
  }
