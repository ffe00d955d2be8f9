about: Under `precise` each step is rounded, one way or the other, and none is fused or reordered.
matrix:
  steps:
    not_fused: {value: "a[i] * b[i] - product[i]", gap: "ulp(a[i] * b[i])", least: -1, most: 1}
    not_cancelled: {value: "a[i] + large[i] - large[i]", gap: $type(1), least: 1, most: 2}
    not_regrouped: {value: "large[i] + a[i] + b[i] - large[i]", gap: $type(1), least: 2, most: 4}
  # From `large` on, floats are one apart.
  type:
    float16_t: {large: 1024.0hf}
    float: {large: 8388608.0}
    double: {large: 4503599627370496.0lf}
local: 64
buffers:
  a: {type: $type, init: "uniform(1u, $type(1.125), $type(1.875))"}
  b: {type: $type, init: "uniform(2u, $type(1.125), $type(1.875))"}
  product: {type: $type, init: "rounded(a[i] * b[i])"}
  large: {type: $type, init: $large}
  result:
    type: $type
    satisfies: sum(k, $least, $most + 1, int(final(result)[i] == $type(k) * $gap)) == 1
kernel: |
  void main() {
      uint i = invocation_index();
      precise $type value = $value;
      result[i] = value;
  }
