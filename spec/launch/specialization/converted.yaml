about: A specialised float may be converted to another width, alone or in a vector.
matrix:
  to:
    half: {T: float16_t, made: float16_t(number)}
    halves: {T: f16vec2, made: f16vec2(vec2(number))}
    doubles: {T: dvec2, made: dvec2(vec2(number))}
local: 4
constants:
  number: {type: float, value: 5, specialize: true}
buffers:
  result: {type: float, expect: 5.0}
kernel: |
  void main() {
      $T converted = $made;
      result[invocation_index()] = float(converted);
  }
