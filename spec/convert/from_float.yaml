about: A float becomes an integer by dropping its fraction, up to the ends of the integer's range.
matrix:
  from:
    half: {source: f16vec4, largest: 65000.0lf}
    float: {source: vec4, largest: 1e30lf}
    double: {source: dvec4, largest: 1e30lf}
  to:
    int8: {scalar: int8_t, vector: i8vec, low: -1.0lf, bits: 7}
    uint8: {scalar: uint8_t, vector: u8vec, low: 0.0lf, bits: 8}
    int16: {scalar: int16_t, vector: i16vec, low: -1.0lf, bits: 15}
    uint16: {scalar: uint16_t, vector: u16vec, low: 0.0lf, bits: 16}
    int: {scalar: int, vector: ivec, low: -1.0lf, bits: 31}
    uint: {scalar: uint, vector: uvec, low: 0.0lf, bits: 32}
    int64: {scalar: int64_t, vector: i64vec, low: -1.0lf, bits: 63}
    uint64: {scalar: uint64_t, vector: u64vec, low: 0.0lf, bits: 64}
exclude: {from: [half, double], to: [uint8, int16]}
local: 64
groups: 4
buffers:
  # Every magnitude, with half of the values from the top of the range.
  a:
    type: $source
    init: >-
      rounded($source(uniform(1u, dvec4($low * 0.999lf), dvec4(0.999lf)) *
                      min(ldexp(1.0lf, i < 128u ? $bits : int(i) % $bits), $largest)))
  result: {type: "${vector}4", expect: "${vector}4(a[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = ${vector}4($scalar(a[i].x), ${vector}3(a[i].yzw));
  }
