about: The elements of a uniform array, and of arrays and matrices in it, are read at their strides.
matrix:
  element:
    uint: {type: uint, init: random(1u)}
    ivec3: {type: ivec3, init: "random(ivec3, 1u)"}
    array: {type: "vec2[3]", init: "random(vec2, j)"}
    mat3x2: {type: mat3x2, init: "outerProduct(vec2(i, 3), vec3(5, 7, 11))"}
  layout: [std140, scalar]
local: 11
groups: 2
buffers:
  table: {type: $type, kind: uniform, layout: $layout, init: $init}
  result: {type: $type, expect: "table[i * 5u % 22u]"}
kernel: |
  void main() { result[invocation_index()] = table[invocation_index() * 5u % 22u]; }
