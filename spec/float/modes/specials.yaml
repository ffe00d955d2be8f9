about: Where they are preserved, infinities, NaN and the sign of a zero go through a product of any width.
matrix:
  type:
    float16_t: {bits: 16, sign: float16BitsToInt16}
    double: {bits: 64, sign: doubleBitsToInt64}
local: 49
buffers:
  x: {type: $type, init: "float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i % 7u]"}
  y: {type: $type, init: "float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i / 7u]"}
  product:
    type: $type
    expect: x[i] * y[i]
    satisfies: "isnan(x[i] * y[i]) || ($sign(final(product)[i]) ^ $sign(x[i]) ^ $sign(y[i])) >= 0"
kernel: |
  #include "float_modes.glsl"
  PRESERVE_SPECIALS($bits);

  void main() {
      uint i = invocation_index();
      precise $type value = x[i] * y[i];
      product[i] = value;
  }
