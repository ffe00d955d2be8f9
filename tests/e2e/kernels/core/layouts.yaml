about: Whole structs, arrays and matrices move between layouts, member by member.
matrix:
  rules:
    std140_to_scalar: {from: std140, to: scalar}
    scalar_to_opencl: {from: scalar, to: opencl}
    opencl_to_std430: {from: opencl, to: std430}
local: 5
types:
  Inner: {tag: int, position: vec3}
  Outer: {first: uint, inner: 'Inner[2]', weights: 'float[6]', turn: mat3x2, basis: mat2x3, last: ivec2}
buffers:
  source:
    type: Outer
    layout: $from
    init:
      first: i
      inner: {tag: 10u * i + j, position: 'vec3(i, j, 3)'}
      weights: float(i + j)
      turn: mat3x2(1, 2, 3, 4, 5, i)
      basis: mat2x3(6, 7, 8, 9, i, 11)
      last: ivec2(i, -1)
  copy: {type: Outer, layout: $to, expect: 'source[4u - i]'}
  picked:
    type: vec4
    expect: vec4(source[i].turn[i % 3u][i % 2u], source[i].inner[i % 2u].position[i % 3u],
                 source[i].weights[i], source[i].basis[1].y)
kernel: |
  void main() {
      uint i = invocation_index();
      Outer whole = source[4u - i];
      copy[i] = whole;
      picked[i] = vec4(source[i].turn[i % 3u][i % 2u], source[i].inner[i % 2u].position[i % 3u],
                       source[i].weights[i], source[i].basis[1].y);
  }
