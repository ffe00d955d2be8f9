about: The least value times -1 wraps to itself, also where a compiler carries the product on in a wider register.
matrix:
  type:
    int8: {T: int8_t, top: 7}
    int16: {T: int16_t, top: 15}
  use:
    compared: "uint(other[i] >= terms[i] * ${T}(-1))"
    shifted: "uint(other[i] | (terms[i] * ${T}(-1)) >> $top)"
local: 32
buffers:
  terms: {type: $T, init: "edge($T, i)"}
  other: {type: $T, init: "random($T, 1u) & ${T}(63)"}
  result: {type: uint, expect: $use}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $use;
  }
