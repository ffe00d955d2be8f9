about: An integer becomes the float that equals it, or else one of the two around it; on OpenCL the one that the device's rounding mode gives.
matrix:
  from:
    int8: {source: i8vec4, bits: 8u}
    uint8: {source: u8vec4, bits: 8u}
    int16: {source: i16vec4, bits: 16u}
    uint16: {source: u16vec4, bits: 16u}
    int: {source: ivec4, bits: 32u}
    uint: {source: uvec4, bits: 32u}
    int64: {source: i64vec4, bits: 64u}
    uint64: {source: u64vec4, bits: 64u}
  to:
    half: {scalar: float16_t, vector: f16vec, nearest: device.round_nearest16, spare: "max($bits, 15u) - 15u"}
    float: {scalar: float, vector: vec, nearest: device.round_nearest, spare: 0u}
    double: {scalar: double, vector: dvec, nearest: device.opencl, spare: 0u}
exclude: {from: [int8, uint16], to: [half, double]}
local: 64
groups: 4
buffers:
  a:
    type: $source
    init: "(i < 16u ? edge($source, i) : random($source, 1u) >> i % $bits / 2u) >> $spare"
  result:
    type: ${vector}4
    expect: ${vector}4(a[i])
    tolerance:
      ulp: "vec4(notEqual(rounded(${vector}4(a[i])), ${vector}4(a[i]))) * ($nearest ? 0.5 : 1.0)"
    # OpenCL's only other rounding mode is toward zero.
    satisfies: >-
      !device.opencl || $nearest || all(lessThanEqual(abs(final(result)[i]), abs(${vector}4(a[i]))))
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = ${vector}4($scalar(a[i].x), ${vector}3(a[i].yzw));
  }
