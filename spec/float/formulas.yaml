about: A function is as accurate as the formula that defines it.
matrix:
  # `error` bounds the roundings of the formula's steps over these operands, in ULP of 1.
  function:
    fma: {call: "fma(a[i], b[i], t[i])", error: 6}
    mix: {call: "mix(a[i], b[i], t[i])", error: 10}
    mix_scalar: {call: "mix(a[i], b[i], t[i].x)", error: 10}
    smoothstep: {call: "smoothstep(low[i], high[i], a[i])", error: 32}
    mod: {call: "mod(dividend[i], divisor[i])", error: 32}
    dot: {call: "$vector(dot(a[i], b[i]), dot(a[i].xyz, b[i].xyz), dot(a[i].xy, b[i].xy), 0)", error: 48}
    length: {call: "$vector(length(high[i]), length(high[i].xyz), length(high[i].xy), length(low[i].x))", error: 32}
    distance: {call: "$vector(distance(low[i], high[i]), distance(low[i].xyz, high[i].xyz), distance(low[i].xy, high[i].xy), distance(low[i].x, high[i].x))", error: 64}
    normalize: {call: "$vector(normalize(divisor[i].xyz), normalize(divisor[i].w))", error: 8}
    cross: {call: "$vector(cross(a[i].xyz, b[i].xyz), 0)", error: 16}
    reflect: {call: "reflect(a[i], normal[i])", error: 48}
    refract: {call: "refract(normal[i].yxwz, normal[i], t[i].x / $scalar(2))", error: 32}
    total_reflection: {call: "refract(normal[i].yxwz * $vector(1, -1, 1, -1), normal[i], high[i].x + $scalar(1))", error: 0}
    faceforward: {call: "faceforward(a[i], high[i], high[i] * sign(divisor[i].x))", error: 0}
  # Vulkan promises of a double only the precision of a float.
  type:
    half: {scalar: float16_t, vector: f16vec4, unit: exp2(-10.0)}
    float: {scalar: float, vector: vec4, unit: exp2(-23.0)}
    double: {scalar: double, vector: dvec4, unit: "exp2(device.opencl ? -52.0 : -23.0)"}
exclude: {function: [mix_scalar, total_reflection], type: [half, double]}
local: 64
groups: 2
buffers:
  a: {type: $vector, init: "uniform(1u, $vector(-2), $vector(2))"}
  b: {type: $vector, init: "uniform(2u, $vector(-2), $vector(2))"}
  t: {type: $vector, init: "uniform(3u, $vector(0), $vector(1))"}
  low: {type: $vector, init: "uniform(4u, $vector(-1.5), $vector(-0.5))"}
  high: {type: $vector, init: "uniform(5u, $vector(0.5), $vector(1.5))"}
  normal: {type: $vector, init: "rounded(normalize(uniform(6u, $vector(0.25, -1, 0.25, 0.25), $vector(1, -0.25, 1, 1))))"}
  divisor: {type: $vector, init: "high[i] * $vector(i % 2u == 0u ? 1 : -1)"}
  # Never near a multiple of the divisor, where the formula jumps.
  dividend: {type: $vector, init: "rounded(divisor[i] * ($vector(int(i % 9u) - 4) + $vector(0.25) + t[i] / $vector(2)))"}
  result: {type: $vector, expect: $call, tolerance: {absolute: $error * $unit}}
kernel: |
  void main() {
      uint i = invocation_index();
      $vector value = $call;
      result[i] = value;
  }
