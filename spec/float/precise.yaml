about: Under `precise` each step is rounded, to nearest where the device promises it, and none is fused or reordered.
matrix:
  steps:
    not_fused: {value: "a[i] * b[i] - product[i]", gap: "ulp(a[i] * b[i])", least: -1, most: 1, nearest: 0}
    not_cancelled: {value: "a[i] + large[i] - large[i]", gap: $type(1), least: 1, most: 2, nearest: "roundEven(a[i])"}
    not_regrouped: {value: "large[i] + a[i] + b[i] - large[i]", gap: $type(1), least: 2, most: 4, nearest: "roundEven(roundEven(a[i]) + b[i])"}
  # From `large` on, floats are one apart.
  type:
    float16_t: {large: 1024.0hf, promised: device.round_nearest16}
    float: {large: 8388608.0, promised: device.round_nearest}
    double: {large: 4503599627370496.0lf, promised: device.opencl}
local: 64
buffers:
  a: {type: $type, init: "uniform(1u, $type(1.125), $type(1.875))"}
  b: {type: $type, init: "uniform(2u, $type(1.125), $type(1.875))"}
  product: {type: $type, init: "rounded(a[i] * b[i])"}
  large: {type: $type, init: $large}
  result:
    type: $type
    satisfies: >-
      $promised ? final(result)[i] == $type($nearest) :
      sum(k, $least, $most + 1, int(final(result)[i] == $type(k) * $gap)) == 1
kernel: |
  void main() {
      uint i = invocation_index();
      precise $type value = $value;
      result[i] = value;
  }
