about: A square root and its inverse are as accurate as the API promises, over a wide range of magnitudes.
matrix:
  # Vulkan's sqrt is one over inversesqrt: 2 and 2.5 ULP, the first perhaps twice as large here.
  function:
    sqrt: {vulkan: 6.5, for_half: 1.5, for_float: 3.0, for_double: 0.5}
    inversesqrt: {vulkan: 2.0, for_half: 1.0, for_float: 2.0, for_double: 2.0}
  # Vulkan promises of a double only the precision of a float.
  type:
    half: {vector: f16vec4, range: 13.0, scale: 1.0, opencl: $for_half}
    float: {vector: vec4, range: 120.0, scale: 1.0, opencl: "(device.full_profile ? $for_float : 4.0)"}
    double: {vector: dvec4, range: 120.0, scale: exp2(29.0), opencl: $for_double}
local: 64
groups: 4
buffers:
  a: {type: $vector, init: "ldexp(uniform(1u, $vector(1), $vector(2)), ivec4(uniform(2u, -$range, $range)))"}
  result:
    type: $vector
    expect: $function(a[i])
    tolerance: {ulp: "device.opencl ? $opencl : $vulkan * $scale"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector($function(a[i].x), $function(a[i].yzw));
  }
