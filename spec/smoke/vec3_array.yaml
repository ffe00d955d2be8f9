about: Three-component vectors are read and written at the stride of their layout.
tags: [smoke]
matrix:
  rule: [std430, std140, scalar, opencl]
local: 16
buffers:
  points:
    type: ivec3
    layout: $rule
    init: ivec3(i, 100u + i, 200u + i)
  turned:
    type: ivec3
    layout: $rule
    expect: points[15u - i].zxy
kernel: |
  void main() {
      uint i = invocation_index();
      turned[i] = points[15u - i].zxy;
  }
