about: A power is as accurate as exp2(y * log2(x)), also where a constant invites a shorter formula.
matrix:
  form:
    variable: {base: "x[i]", power: "y[i]"}
    constant_power: {base: "x[i]", power: "$vector(2, 0.5, -1, 3)"}
    constant_base: {base: "$vector(2, 10, 1, 0.5)", power: "y[i]"}
  type:
    half: {vector: f16vec4, unit: exp2(-10.0)}
    float: {vector: vec4, unit: exp2(-23.0)}
exclude: {type: half, form: [constant_power, constant_base]}
local: 64
groups: 2
buffers:
  x: {type: $vector, init: "uniform(1u, $vector(0.1), $vector(10))"}
  y: {type: $vector, init: "uniform(2u, $vector(-3), $vector(3))"}
  result:
    type: $vector
    expect: pow($base, $power)
    tolerance:
      relative: $unit * (4.0 + abs(vec4($power)) * (6.0 + 5.0 * abs(log2(vec4($base)))))
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector(pow($base.x, $power.x), pow($base.yzw, $power.yzw));
  }
