about: A sum, difference or product is exact if it can be, or else one of the two floats around it; on OpenCL the one that the device's rounding mode gives.
matrix:
  operation: {add: +, subtract: "-", multiply: "*"}
  type:
    half: {vector: f16vec4, nearest: device.round_nearest16}
    float: {vector: vec4, nearest: device.round_nearest}
    double: {vector: dvec4, nearest: device.opencl}
local: 64
groups: 4
buffers:
  a: {type: $vector, init: "uniform(1u, $vector(0.5, -200, 1, -9), $vector(200, -0.5, 2, -8))"}
  b: {type: $vector, init: "uniform(2u, $vector(0.5, 3, 1, -2), $vector(200, 50, 2, -1))"}
  whole: {type: $vector, init: "$vector(random(ivec4, 3u) >> 26)"}
  exact: {type: $vector, expect: "whole[i] $operation whole[i].y"}
  result:
    type: $vector
    expect: a[i] $operation b[i]
    tolerance:
      ulp: "vec4(notEqual(rounded(a[i] $operation b[i]), a[i] $operation b[i])) * ($nearest ? 0.5 : 1.0)"
    # OpenCL's only other rounding mode is toward zero.
    satisfies: >-
      !device.opencl || $nearest || all(lessThanEqual(abs(final(result)[i]), abs(a[i] $operation b[i])))
kernel: |
  void main() {
      uint i = invocation_index();
      exact[i] = whole[i] $operation whole[i].y;
      result[i] = $vector(a[i].x $operation b[i].x, a[i].yzw $operation b[i].yzw);
  }
