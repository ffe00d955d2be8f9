about: A logical operation on vectors has its whole truth table.
matrix:
  operation:
    any: any(bvec4(a[i])), any(bvec3(a[i])), any(bvec2(a[i])), 0
    all: all(bvec4(a[i])), all(bvec3(a[i])), all(bvec2(a[i])), 0
    not: not(bvec4(a[i]))
    equal: equal(bvec4(a[i]), bvec4(b[i]))
    not_equal: notEqual(bvec4(a[i]), bvec4(b[i]))
    whole: bvec4(a[i]) == bvec4(b[i]), bvec4(a[i]) != bvec4(b[i]), a[i] == b[i] >> 4, a[i] != b[i] >> 4
    select: mix(bvec4(a[i]), bvec4(b[i]), bvec4(a[i].yzwx))
    select_numbers: mix(a[i] + 3u, b[i], bvec4(a[i].yzwx))
local: 64
groups: 4
buffers:
  a: {type: uvec4, init: "uvec4(1, 2, 4, 8) & i"}
  b: {type: uvec4, init: "uvec4(16, 32, 64, 128) & i"}
  result: {type: uvec4, expect: uvec4($operation)}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = uvec4($operation);
  }
