about: Sums, products and bitwise operations wrap at the type's width, for every pair of edge values, as scalars and as vectors.
matrix:
  operation: {add: +, subtract: "-", multiply: "*", and: "&", or: "|", xor: ^}
  type: {uint8: u8vec4, int16: i16vec4, int: ivec4, uint: uvec4, int64: i64vec4}
exclude: {operation: [and, or, xor], type: int}
local: 64
groups: 6
buffers:
  a: {type: $type, init: "i < 256u ? edge($type, i) : random($type, 1u)"}
  b: {type: $type, init: "i < 256u ? edge($type, i / 16u) : random($type, 2u)"}
  result: {type: $type, expect: "a[i] $operation b[i]"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $type(a[i].x $operation b[i].x, a[i].yzw $operation b[i].yzw);
  }
