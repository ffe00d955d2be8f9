about: A member between two scalars lies at its layout's offset, and a store to it spares them and the padding.
matrix:
  component:
    int8: {scalar: int8_t, vector: i8vec}
    uint8: {scalar: uint8_t, vector: u8vec}
    int16: {scalar: int16_t, vector: i16vec}
    uint16: {scalar: uint16_t, vector: u16vec}
    half: {scalar: float16_t, vector: f16vec}
    int: {scalar: int, vector: ivec}
    uint: {scalar: uint, vector: uvec}
    float: {scalar: float, vector: vec}
    int64: {scalar: int64_t, vector: i64vec}
    uint64: {scalar: uint64_t, vector: u64vec}
    double: {scalar: double, vector: dvec}
  width: {x1: $scalar, x2: "${vector}2", x3: "${vector}3", x4: "${vector}4"}
  layout: [std430, std140, scalar, opencl]
# A sign changes no offset, so the unsigned types take the layouts that the signed ones leave.
exclude:
  - {width: x1, layout: scalar}
  - {component: [int8, int16, int, int64], layout: [std140, scalar]}
  - {component: [uint8, uint16, uint, uint64], layout: [std430, opencl]}
local: 7
groups: 3
types:
  Record: {before: $scalar, middle: $width, after: $scalar}
buffers:
  records:
    type: Record
    layout: $layout
    init:
      before: random($scalar, 1u)
      middle: random($width, 2u)
      after: random($scalar, 3u)
    expect:
      middle: random($width, 4u)
  fresh: {type: $width, init: "random($width, 4u)"}
  middles: {type: $width, expect: "records[i].middle"}
  ends: {type: "${vector}2", expect: "${vector}2(records[i].before, records[i].after)"}
kernel: |
  void main() {
      uint i = invocation_index();
      middles[i] = records[i].middle;
      records[i].middle = fresh[i];
      ends[i] = ${vector}2(records[i].before, records[i].after);
  }
