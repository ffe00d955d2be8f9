about: A function is as accurate as the API promises.
matrix:
  # `opencl` and `vulkan` are in ULP. OpenCL's four are for a float in the full and the embedded
  # profile, and then for a half. Where Vulkan's bound is absolute, or is inherited from a formula,
  # it is `error`; x is the argument and y the result.
  function:
    sin: {name: sin, low: -3.14, high: 3.14, opencl: "vec4(4, 4, 2, 2)", vulkan: 0, error: $wave}
    cos: {name: cos, low: -3.14, high: 3.14, opencl: "vec4(4, 4, 2, 2)", vulkan: 0, error: $wave}
    tan: {name: tan, low: -1.3, high: 1.3, opencl: "vec4(5, 5, 2.5, 3)", vulkan: 0, error: $wave * (1.0 + $y) / (cos($x) - $wave) + 3.0 * $unit * $y}
    asin: {name: asin, low: -0.9, high: 0.9, opencl: "vec4(4, 4, 2, 3)", vulkan: 0, error: ($arc + 12.0) * $unit * $y}
    acos: {name: acos, low: -0.9, high: 0.9, opencl: "vec4(4, 4, 2, 3)", vulkan: 0, error: ($arc + 12.0) * $unit * $y}
    atan: {name: atan, low: -8, high: 8, opencl: "vec4(5, 5, 2, 3)", vulkan: $arc, error: 0}
    exp: {name: exp, low: -$exponent, high: $exponent, opencl: "vec4(3, 4, 2, 3)", vulkan: $growth + 2.0 * $x, error: 0}
    exp2: {name: exp2, low: -$exponent, high: $exponent, opencl: "vec4(3, 4, 2, 3)", vulkan: $growth + 2.0 * $x, error: 0}
    exp_small: {name: exp, low: -1, high: 1, opencl: "vec4(3, 4, 2, 3)", vulkan: $growth + 2.0 * $x, error: 0}
    exp2_small: {name: exp2, low: -1, high: 1, opencl: "vec4(3, 4, 2, 3)", vulkan: $growth + 2.0 * $x, error: 0}
    log: {name: log, low: 2.01, high: 60000, opencl: "vec4(3, 4, 2, 3)", vulkan: 3, error: 0}
    log2: {name: log2, low: 0.001, high: 0.49, opencl: "vec4(3, 4, 2, 3)", vulkan: 3, error: 0}
    log_near_one: {name: log, low: 0.5, high: 2, opencl: "vec4(3, 4, 2, 3)", vulkan: 0, error: $near_one * $unit}
    log2_near_one: {name: log2, low: 0.5, high: 2, opencl: "vec4(3, 4, 2, 3)", vulkan: 0, error: $near_one * $unit}
    sinh: {name: sinh, low: -5, high: 5, opencl: "vec4(4, 4, 2, 3)", vulkan: 0, error: (2.0 + $growth + 2.0 * $x) * $unit * cosh($x)}
    cosh: {name: cosh, low: -5, high: 5, opencl: "vec4(4, 4, 2, 3)", vulkan: 0, error: (2.0 + $growth + 2.0 * $x) * $unit * $y}
    tanh: {name: tanh, low: -5, high: 5, opencl: "vec4(5, 5, 2, 3)", vulkan: 0, error: (7.0 + 2.0 * $growth + 4.0 * $x) * $unit}
    asinh: {name: asinh, low: -1, high: 20, opencl: "vec4(4, 4, 2, 3)", vulkan: 0, error: (24.0 + $near_one + 3.0 * $y) * $unit}
    acosh: {name: acosh, low: 1.5, high: 50, opencl: "vec4(4, 4, 2, 3)", vulkan: 0, error: (8.0 + $near_one + 3.0 * $y) * $unit}
    atanh: {name: atanh, low: -0.9, high: 0.9, opencl: "vec4(5, 5, 2, 3)", vulkan: 0, error: (4.0 + $near_one + 4.0 * $y) * $unit}
    # The factor of a product, which is what OpenCL gets, is a worse half when rounded toward zero.
    radians: {name: radians, low: -720, high: 720, opencl: "vec4(2, 2, vec2(device.round_nearest16 ? 2.0 : 2.5))", vulkan: 3, error: 0}
    degrees: {name: degrees, low: -13, high: 13, opencl: "vec4(2, 2, 2, 2)", vulkan: 3, error: 0}
  type:
    float: {vector: vec4, profiles: xy, unit: exp2(-23.0), wave: exp2(-11.0), arc: 4096.0, growth: 3.0, near_one: 4.0, exponent: 80, x: "abs(a[i])", y: "abs($name(a[i]))"}
    half: {vector: f16vec4, profiles: zw, unit: exp2(-10.0), wave: exp2(-7.0), arc: 5.0, growth: 1.0, near_one: 8.0, exponent: 9, x: "abs(vec4(a[i]))", y: "abs($name(vec4(a[i])))"}
exclude: {type: half, function: [exp_small, exp2_small, log_near_one, log2_near_one]}
local: 64
groups: 4
buffers:
  a: {type: $vector, init: "uniform(1u, $vector($low), $vector($high))"}
  result:
    type: $vector
    expect: $name(a[i])
    tolerance:
      ulp: "device.opencl ? vec4($opencl.$profiles[device.full_profile ? 0 : 1]) : vec4($vulkan)"
      absolute: "device.opencl ? vec4(0) : vec4($error)"
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector($name(a[i].x), $name(a[i].yzw));
  }
