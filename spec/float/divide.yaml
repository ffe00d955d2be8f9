about: A quotient is within 2.5 ULP, over a wide range of magnitudes.
matrix:
  form:
    quotient: {top: "a[i]", bottom: "b[i]"}
    reciprocal: {top: $vector(1), bottom: "b[i]"}
    by_constant: {top: "a[i]", bottom: "$vector(3, -7, 10, 0.25)"}
  # Vulkan promises of a double only the precision of a float.
  type:
    half: {vector: f16vec4, range: 6.0, ulps: 2.5}
    float: {vector: vec4, range: 60.0, ulps: 2.5}
    double: {vector: dvec4, range: 60.0, ulps: "device.opencl ? 0.5 : 2.5 * exp2(29.0)"}
local: 64
groups: 4
buffers:
  a: {type: $vector, init: "ldexp(uniform(1u, $vector(1), $vector(2)), ivec4(uniform(2u, -$range, $range)))"}
  b:
    type: $vector
    init: ldexp(uniform(3u, $vector(1, -2, 1, -2), $vector(2, -1, 2, -1)), ivec4(uniform(4u, -$range, $range)))
  result: {type: $vector, expect: $top / $bottom, tolerance: {ulp: $ulps}}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector($top.x / $bottom.x, $top.yzw / $bottom.yzw);
  }
