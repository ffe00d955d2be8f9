about: A value arrives whole, and so do the smaller ones on either side of it.
matrix:
  component:
    int8: {scalar: int8_t, vector: i8vec}
    uint16: {scalar: uint16_t, vector: u16vec}
    half: {scalar: float16_t, vector: f16vec}
    int: {scalar: int, vector: ivec}
    float: {scalar: float, vector: vec}
    uint64: {scalar: uint64_t, vector: u64vec}
    double: {scalar: double, vector: dvec}
  width: {x1: $scalar, x2: "${vector}2", x3: "${vector}3", x4: "${vector}4"}
local: 3
values:
  before: {type: $scalar, value: "random($scalar, 1u, 0u)"}
  middle: {type: $width, value: "random($width, 2u, 0u)"}
  after: {type: $scalar, value: "random($scalar, 3u, 0u)"}
buffers:
  middles: {type: $width, expect: middle}
  ends: {type: "${vector}2", expect: "${vector}2(before, after)"}
kernel: |
  void main() {
      middles[invocation_index()] = middle;
      ends[invocation_index()] = ${vector}2(before, after);
  }
