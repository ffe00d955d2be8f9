about: Where a device promises infinities and NaN, they are made, passed on and compared as IEEE 754 says.
requires: $promised
matrix:
  operation:
    sums: $vector(a[i] + b[i], a[i] - b[i], a[i] - a[i], -a[i])
    products: $vector(a[i] * b[i], a[i] * $type(0), a[i] * $type(1), abs(a[i]))
    ordered: $vector(a[i] < b[i], a[i] <= b[i], a[i] > b[i], a[i] >= b[i])
    negated: $vector(!(a[i] < b[i]), !(a[i] <= b[i]), !(a[i] > b[i]), !(a[i] >= b[i]))
    equality: $vector(a[i] == b[i], a[i] != b[i], a[i] == a[i], a[i] != a[i])
    classes: $vector(isnan(a[i]), isinf(a[i]), isnan(a[i] * b[i]), isinf(a[i] + b[i]))
    whole: $vector(floor(a[i]), ceil(a[i]), trunc(a[i]), roundEven(a[i]))
  type:
    float16_t: {vector: f16vec4, promised: device.inf_nan16}
    float: {vector: vec4, promised: device.inf_nan}
    double: {vector: dvec4, promised: device.opencl}
exclude: {type: [float16_t, double], operation: [negated, products, whole]}
local: 7
groups: 7
buffers:
  special: {type: $type, count: 7, init: "$type(float[](0.0, -0.0, 1.5, -2.0, inf, -inf, nan)[i])"}
  a: {type: $type, init: "special[i % 7u]"}
  b: {type: $type, init: "special[i / 7u]"}
  result: {type: $vector, expect: $operation}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $operation;
  }
