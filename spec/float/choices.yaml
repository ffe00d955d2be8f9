about: A function that picks among its operands picks the right one, where they are equal too.
matrix:
  function:
    min: min(a[i], b[i])
    max: max(a[i], b[i])
    clamp: clamp(a[i], b[i], high[i])
    saturate: clamp(a[i], $type(0), $type(1))
    step: step(a[i], b[i])
    select: mix(a[i], b[i], lessThan(a[i].yzx, high[i]))
    finite: $type(isnan(a[i])) + $type(isinf(b[i])) * $type(2)
  type: {half: f16vec3, float: vec3, double: dvec3}
exclude: {function: [saturate, finite], type: half}
local: 64
groups: 5
buffers:
  a: {type: $type, init: "i < 256u ? edge($type, i % 16u) : random($type, 1u)"}
  b: {type: $type, init: "i < 256u ? edge($type, i / 16u) : random($type, 2u)"}
  high: {type: $type, init: "max(b[i], random($type, 3u))"}
  result: {type: $type, expect: $function}
kernel: |
  void main() {
      uint i = invocation_index();
      $type chosen = $function;
      result[i] = chosen;
  }
