about: A rounding mode decides which of the two nearest floats a sum, a product or a conversion gives.
matrix:
  mode:
    to_even: {macro: ROUND_TO_EVEN, bias: ((1ul << extra - 1) - 1ul + (exact >> extra & 1ul))}
    to_zero: {macro: ROUND_TO_ZERO, bias: 0ul}
  type:
    float16_t: {bits: 16, digits: 11, word: int, wide: float}
    float: {bits: 32, digits: 24, word: int, wide: double}
    double: {bits: 64, digits: 53, word: int64_t, wide: double}
  # Each result is a whole number of two or three more bits than the type has.
  operation:
    sum: {code: "large[i] + small[i]", magnitude: "abs(int64_t(large[i]) + int64_t(small[i]))"}
    difference: {code: "large[i] - small[i]", magnitude: "abs(int64_t(large[i]) - int64_t(small[i]))"}
    product: {code: "factor[i] * seven[i]", magnitude: "abs(int64_t(factor[i])) * 7l"}
    from_integer: {code: "$type(whole[i])", magnitude: "abs(int64_t(whole[i]))"}
    from_wider: {code: "$type(wider[i])", magnitude: "abs(int64_t(whole[i]))"}
exclude: {type: double, operation: from_wider}
local: 64
buffers:
  whole: {type: $word, init: "(i % 2u == 0u ? 1l : -1l) * int64_t((1ul << $digits + 2) + 64ul + random(uint64_t, 1u) % (1ul << $digits))"}
  wider: {type: "$wide", init: "rounded($wide(whole[i]))"}
  large: {type: $type, init: "$type(whole[i] / 8 * 8)"}
  small: {type: $type, init: "int(i / 2u) - 16"}
  factor: {type: $type, init: "$type(whole[i] / 8)"}
  seven: {type: $type, init: 7}
  result:
    type: $type
    expect: >-
      $type(sign(whole[i])) * $type(fold(k, 0, 1, exact, uint64_t($magnitude),
      fold(extra, findMSB(exact) + 1 - $digits, findMSB(exact) + 2 - $digits, none, 0ul, exact + $bias >> extra << extra)))
kernel: |
  #include "float_modes.glsl"
  $macro($bits);

  void main() {
      uint i = invocation_index();
      precise $type value = $code;
      result[i] = value;
  }
