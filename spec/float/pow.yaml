about: A power is as accurate as exp2(y * log2(x)), also where a constant invites a shorter formula.
matrix:
  form:
    variable: {base: "x[i]", power: "y[i]"}
    constant_power: {base: "x[i]", power: "$vector(2, 0.5, -1, 3)"}
    constant_base: {base: "$vector(2, 10, 1, 0.5)", power: "y[i]"}
  # `opencl` is the error of exp2 and of log2 in ULP. `growth` and `near_one` are Vulkan's, as in
  # functions.yaml.
  type:
    half: {vector: f16vec4, unit: exp2(-10.0), opencl: "(device.full_profile ? 2.0 : 3.0)", growth: 1.0, near_one: 8.0}
    float: {vector: vec4, unit: exp2(-23.0), opencl: "(device.full_profile ? 3.0 : 4.0)", growth: 3.0, near_one: 4.0}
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
      # That of exp2, and 0.72 of the error in its argument: ln 2, with room for the second order.
      relative: >-
        $unit * (device.opencl ?
            $opencl + 0.72 * ($opencl + 1.0) * abs(vec4($power) * log2(vec4($base))) :
            $growth + abs(vec4($power)) * (2.72 * abs(log2(vec4($base))) +
                                           0.72 * max(3.0 * abs(log2(vec4($base))), $near_one)))
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector(pow($base.x, $power.x), pow($base.yzw, $power.yzw));
  }
