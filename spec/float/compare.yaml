about: A comparison is right for every pair of normal edge values, for neighbouring floats and for both zeros.
matrix:
  relation:
    less: {sign: <, function: lessThan}
    less_equal: {sign: <=, function: lessThanEqual}
    greater: {sign: ">", function: greaterThan}
    greater_equal: {sign: ">=", function: greaterThanEqual}
    equal: {sign: ==, function: equal}
    not_equal: {sign: "!=", function: notEqual}
  type: {half: f16vec2, float: vec2, double: dvec2}
local: 17
groups: 17
buffers:
  a: {type: $type, init: "edge($type, i % 17u)"}
  b: {type: $type, init: "edge($type, i / 17u)"}
  result: {type: uvec3, expect: "uvec3(a[i].y $sign b[i].x, $function(a[i], b[i]))"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = uvec3(a[i].y $sign b[i].x, $function(a[i], b[i]));
  }
