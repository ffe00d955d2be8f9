about: A quotient is as accurate as the API promises, over a wide range of magnitudes.
matrix:
  form:
    quotient: {top: "a[i]", bottom: "b[i]"}
    reciprocal: {top: $vector(1), bottom: "b[i]"}
    by_constant: {top: "a[i]", bottom: "$vector(3, -7, 10, 0.25)"}
  # Vulkan promises of a double only the precision of a float.
  type:
    half: {vector: f16vec4, range: 6.0, vulkan: 2.5, opencl: 1.0}
    float: {vector: vec4, range: 60.0, vulkan: 2.5, opencl: "(device.full_profile ? 2.5 : 3.0)"}
    double: {vector: dvec4, range: 60.0, vulkan: 2.5 * exp2(29.0), opencl: 0.5}
local: 64
groups: 4
buffers:
  a: {type: $vector, init: "ldexp(uniform(1u, $vector(1), $vector(2)), ivec4(uniform(2u, -$range, $range)))"}
  b:
    type: $vector
    init: ldexp(uniform(3u, $vector(1, -2, 1, -2), $vector(2, -1, 2, -1)), ivec4(uniform(4u, -$range, $range)))
  result: {type: $vector, expect: $top / $bottom, tolerance: {ulp: "device.opencl ? $opencl : $vulkan"}}
kernel: |
  void main() {
      uint i = invocation_index();
      // Otherwise Vulkan may multiply by a reciprocal, which adds a rounding.
      precise $vector quotient = $vector($top.x / $bottom.x, $top.yzw / $bottom.yzw);
      result[i] = quotient;
  }
