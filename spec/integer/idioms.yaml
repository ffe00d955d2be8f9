about: An expression that compilers know by its shape keeps its meaning where a step wraps.
matrix:
  idiom:
    rotate: a[i] << (b[i] & $last) | a[i] >> (-b[i] & $last)
    carry: $type(a[i] + b[i] < a[i])
    successor: $type(a[i] + $type(1) > a[i])
    difference_sign: $type(a[i] - b[i] < $type(1))
    saturating_add: "a[i] + b[i] < a[i] ? ~$type(0) : a[i] + b[i]"
    distance: "a[i] > b[i] ? a[i] - b[i] : b[i] - a[i]"
    average: (a[i] + b[i] + $type(1)) >> 1
    there_and_back: a[i] * $type(6) / $type(3)
    extend_field: a[i] << 5 >> 5
    two_shifts: a[i] >> (b[i] & $last) >> 3
    bit_select: a[i] & b[i] | ~a[i] & b[i ^ 17u]
    multiply_add: a[i] * b[i] + b[i ^ 17u]
  type:
    uint8_t: {last: uint8_t(7)}
    int: {last: 31}
    uint64_t: {last: 63ul}
local: 64
groups: 6
buffers:
  a: {type: $type, init: "i < 256u ? edge($type, i) : random($type, 1u)"}
  b: {type: $type, init: "i < 256u ? edge($type, i / 16u) : random($type, 2u)"}
  result: {type: $type, expect: $idiom}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $idiom;
  }
