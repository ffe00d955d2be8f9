about: A constant added to a vector of 64-bit results leaves each component its own.
matrix:
  form:
    loaded: left[i] + int64_t(-1)
    quotient: left[i] / right[i] + int64_t(-1)
    remainder: left[i] % int64_t(7) - int64_t(-1)
local: 32
buffers:
  left: {type: i64vec4, init: "i64vec4(random(u16vec4, 1u))"}
  right: {type: i64vec4, init: "random(i64vec4, 2u) & 63l | 1l"}
  result: {type: i64vec4, expect: $form}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $form;
  }
