about: round gives a nearest whole number, also just below a half and for odd numbers where floats are one apart.
matrix:
  type: {half: f16vec4, float: vec4, double: dvec4}
local: 64
buffers:
  a:
    type: $type
    init: >-
      i < 15u ? edge($type, i) :
      i == 15u ? $type(1, -1, 1, -1) * ($type(0.5) - ulp($type(0.25))) :
      uniform(1u, $type(-9), $type(9))
  result:
    type: $type
    satisfies: >-
      final(result)[i] == floor(final(result)[i]) &&
      all(lessThanEqual(abs(final(result)[i] - a[i]), $type(0.5)))
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $type(round(a[i].x), round(a[i].yzw));
  }
