about: An array of a scalar or vector type is read and written at its layout's stride, and no padding is touched.
matrix:
  component:
    int8: {scalar: int8_t, vector: i8vec, wide: ivec4}
    uint8: {scalar: uint8_t, vector: u8vec, wide: uvec4}
    int16: {scalar: int16_t, vector: i16vec, wide: ivec4}
    uint16: {scalar: uint16_t, vector: u16vec, wide: uvec4}
    half: {scalar: float16_t, vector: f16vec, wide: vec4}
    int: {scalar: int, vector: ivec, wide: ivec4}
    uint: {scalar: uint, vector: uvec, wide: uvec4}
    float: {scalar: float, vector: vec, wide: vec4}
    int64: {scalar: int64_t, vector: i64vec, wide: i64vec4}
    uint64: {scalar: uint64_t, vector: u64vec, wide: u64vec4}
    double: {scalar: double, vector: dvec, wide: dvec4}
  width:
    x1: {type: $scalar, zeros: ", 0, 0, 0"}
    x2: {type: "${vector}2", zeros: ", 0, 0"}
    x3: {type: "${vector}3", zeros: ", 0"}
    x4: {type: "${vector}4", zeros: ""}
  layout: [std430, std140, scalar, opencl]
# Left out: the layouts in which an array is just as it is in std430.
exclude:
  - {layout: [scalar, opencl], width: [x1, x2, x4]}
  - {layout: std140, component: [int, uint, float], width: [x3, x4]}
  - {layout: std140, component: [int64, uint64, double], width: [x2, x3, x4]}
local: 13
groups: 3
buffers:
  source: {type: $type, layout: $layout, init: "random($type, 1u)"}
  loaded: {type: $wide, expect: "$wide(source[i]$zeros)"}
  plain: {type: $wide, init: "$wide(random(${vector}4, 2u))"}
  stored: {type: $type, layout: $layout, expect: "$type(plain[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      loaded[i] = $wide(source[i]$zeros);
      stored[i] = $type(plain[i]);
  }
