about: Each invocation adds its part. The case that is off by one is a known failure.
tags: [kept]
matrix:
  T: [uint, float]
  error: [0, 1]
local: 4
values:
  step: {type: $T, value: 3}
buffers:
  sums: {type: $T, init: i, expect: $T(i + 3u + $error)}
kernel: |
  #include "add.glsl"
  void main() { uint i = invocation_index(); sums[i] = ADD(sums[i], step); }
