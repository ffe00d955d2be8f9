about: Where denormals are preserved, a denormal operand counts in a product and in a comparison.
matrix:
  type:
    float16_t: {bits: 16}
    float: {bits: 32}
    double: {bits: 64}
local: 16
buffers:
  tiny: {type: $type, init: "edge($type, 18u) * $type(i + 1u)"}
  scale: {type: $type, init: $type(2048)}
  scaled: {type: $type, expect: "tiny[i] * scale[i]"}
  is_positive: {type: bool, expect: true}
kernel: |
  #include "float_modes.glsl"
  PRESERVE_DENORMALS($bits);

  void main() {
      uint i = invocation_index();
      precise $type value = tiny[i] * scale[i];
      scaled[i] = value;
      is_positive[i] = tiny[i] > $type(0);
  }
