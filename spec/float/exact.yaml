about: A function that needs no rounding is exact at ties, beside whole numbers and at the ends of the range.
matrix:
  function: {negate: "-", abs: abs, sign: sign, floor: floor, ceil: ceil, trunc: trunc, roundEven: roundEven}
  type:
    half: {vector: f16vec4, digits: 11}
    float: {vector: vec4, digits: 24}
    double: {vector: dvec4, digits: 53}
local: 64
groups: 4
buffers:
  a:
    type: $vector
    init: >-
      i < 15u ? edge($vector, i) :
      i < 64u ? $vector(ivec4(i) - ivec4(40, 41, 42, 43)) / $vector(4) :
      ldexp(uniform(1u, $vector(1, -2, 1, -2), $vector(2, -1, 2, -1)), ivec4(i % ($digits + 4u)) - 2)
  result: {type: $vector, expect: "$function(a[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector($function(a[i].x), $function(a[i].yzw));
  }
