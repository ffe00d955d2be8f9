about: An operation on one signed integer is right at zero and at both ends of the range.
matrix:
  operation: {negate: "-", complement: "~", abs: abs, sign: sign}
  type: {int8: i8vec4, int16: i16vec4, int: ivec4, int64: i64vec4}
local: 64
buffers:
  a: {type: $type, init: "i < 16u ? edge($type, i) : random($type, 1u)"}
  result: {type: $type, expect: "$operation(a[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $type($operation(a[i].x), $operation(a[i].yzw));
  }
