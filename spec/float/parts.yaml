about: A float is taken apart, and scaled by a power of two, exactly.
matrix:
  function:
    fract: {code: "first = fract(x); second = x", first: "fract(a[i])", second: "a[i]"}
    modf: {code: "first = modf(x, second)", first: "modf(a[i])", second: "modfWhole(a[i])"}
    frexp: {code: "first = frexp(x, n); second = $vector(n)", first: "frexp(a[i])", second: "$vector(frexpExponent(a[i]))"}
    ldexp: {code: "first = ldexp(x, n); second = ldexp(x, -n)", first: "ldexp(a[i], powers[i])", second: "ldexp(a[i], -powers[i])"}
  type:
    half: {vector: f16vec2, integers: ivec2, range: 5}
    float: {vector: float, integers: int, range: 110}
    vec3: {vector: vec3, integers: ivec3, range: 110}
    double: {vector: dvec2, integers: ivec2, range: 1000}
local: 64
groups: 2
buffers:
  a:
    type: $vector
    init: >-
      i < 32u ? $vector(int(i) - 16) / $vector(4) :
      uniform(1u, $vector(1), $vector(200)) * $vector(i % 2u == 0u ? 1 : -1)
  powers: {type: $integers, init: "$integers(uniform(2u, -$range.0, $range.0))"}
  firsts: {type: $vector, expect: $first}
  seconds: {type: $vector, expect: $second}
kernel: |
  void main() {
      uint i = invocation_index();
      $vector x = a[i], first, second;
      $integers n = powers[i];
      $code;
      firsts[i] = first;
      seconds[i] = second;
  }
