about: Under a denormal mode, a result below the least normal number is kept, or is flushed to zero.
matrix:
  mode:
    preserve: {macro: PRESERVE_DENORMALS, kept: 1}
    flush: {macro: FLUSH_DENORMALS, kept: 0}
  type:
    float16_t: {bits: 16}
    float: {bits: 32}
    double: {bits: 64}
  # The operands are normal, since a device that flushes may still read a denormal as it is.
  operation:
    difference: {formula: "above[i] - least[i]"}
    sum: {formula: "least[i] + -above[i]"}
    product: {formula: "above[i] * fraction[i]"}
local: 16
buffers:
  least: {type: $type, init: "edge($type, 14u)"}
  above: {type: $type, init: "least[i] * ($type(1) + $type(i + 1u) * $type(0.03125))"}
  fraction: {type: $type, init: $type(0.25)}
  result:
    type: $type
    expect: "($formula) * $type($kept)"
kernel: |
  #include "float_modes.glsl"
  $macro($bits);

  void main() {
      uint i = invocation_index();
      precise $type value = $formula;
      result[i] = value;
  }
