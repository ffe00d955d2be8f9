about: A comparison heeds the sign and the whole width, and tells equal operands from near ones.
matrix:
  relation:
    less: {sign: <, function: lessThan}
    less_equal: {sign: <=, function: lessThanEqual}
    greater: {sign: ">", function: greaterThan}
    greater_equal: {sign: ">=", function: greaterThanEqual}
    equal: {sign: ==, function: equal}
    not_equal: {sign: "!=", function: notEqual}
  type: {int8: i8vec4, uint8: u8vec4, int16: i16vec4, uint16: u16vec4, int: ivec4, uint: uvec4, int64: i64vec4, uint64: u64vec4}
exclude:
  - {relation: [equal, less, greater_equal], type: [int8, uint16]}
  - {relation: [not_equal, less_equal, greater], type: [uint8, int16]}
  - {relation: [equal, not_equal], type: uint64}
local: 64
groups: 5
buffers:
  a: {type: $type, init: "i < 256u ? edge($type, i) : random($type, 1u)"}
  # The last ones differ from a in a single bit.
  b: {type: $type, init: "i < 256u ? edge($type, i / 16u) : a[i] ^ $type(1ul << i % 64u)"}
  result: {type: uvec4, expect: "$function(a[i], b[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = uvec4(a[i].x $sign b[i].x, $function(a[i].yzw, b[i].yzw));
  }
