about: Arithmetic, conversions and a loop over a lane's own elements reach each element of a cooperative matrix once.
matrix:
  operation:
    sum: {code: "x = x + y;", value: "a[i] + b[i]"}
    difference: {code: "x = x - y;", value: "a[i] - b[i]"}
    negation: {code: "x = -x;", value: "-a[i]"}
    scaled: {code: "x = x * b[3];", value: "a[i] * b[3]"}
    filled: {code: "x = x + C(float)(b[3]) + C(float)(0.5);", value: "a[i] + b[3] + 0.5"}
    converted: {code: "x = C(float)(C(float16_t)(x) + C(float16_t)(y));", value: "a[i] + b[i]"}
    elements: {code: "for (int k = 0; k < x.length(); k++) x[k] = max(x[k], y[k]) + 1.0;", value: "max(a[i], b[i]) + 1.0"}
cooperative_matrix: {types: [float16_t, float16_t, float, float]}
requires: device.subgroup_size > 0u
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: device.subgroup_size
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
buffers:
  a: {type: float, count: M * N, init: int(random(1u) % 200u) - 100}
  b: {type: float, count: M * N, init: int(random(2u) % 200u) - 100}
  result: {type: float, count: M * N, expect: $value}
kernel: |
  #include "tiles.glsl"

  void main() {
      C(float) x, y;
      coopMatLoad(x, a, 0, N, BY_ROWS);
      coopMatLoad(y, b, 0, N, BY_ROWS);
      $code
      coopMatStore(x, result, 0, N, BY_ROWS);
  }
