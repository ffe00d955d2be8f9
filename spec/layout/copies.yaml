about: A whole struct is copied with every member, within a layout and from one to another.
matrix:
  shape:
    three_vectors:
      members: {a: ivec3, b: int, c: vec3, d: uvec3}
      init: {a: "random(ivec3, 1u)", b: random(2u), c: "random(vec3, 3u)", d: "random(uvec3, 4u)"}
    odd_bytes:
      members: {a: uint8_t, b: "int8_t[5]", c: u8vec3}
      init: {a: random(1u), b: random(10u + j), c: "random(u8vec3, 3u)"}
    mixed_widths:
      members: {a: int8_t, b: vec3, c: int16_t, d: uint64_t, e: uint8_t}
      init: {a: random(1u), b: "random(vec3, 2u)", c: random(3u), d: "random(uint64_t, 4u)", e: random(5u)}
    nested:
      members: {a: uint, b: "Pair[3]", c: Pair, d: uint}
      init: {a: random(1u), b: "Pair(random(uvec2, 10u + j), random(20u + j))", c: "Pair(random(uvec2, 2u), random(3u))", d: random(4u)}
    matrix:
      members: {a: float, b: mat3x2, c: mat2x3}
      init: {a: float(i), b: "outerProduct(vec2(i, 3), vec3(5, 7, 11))", c: "outerProduct(vec3(2, i, 3), vec2(5, 7))"}
    large:
      members: {a: "uint[67]", b: uvec3}
      init: {a: random(10u + j), b: "random(uvec3, 1u)"}
  layouts:
    std430: {from: std430, to: std430}
    scalar: {from: scalar, to: scalar}
    opencl: {from: opencl, to: opencl}
    std140_to_scalar: {from: std140, to: scalar}
    opencl_to_std140: {from: opencl, to: std140}
local: 5
groups: 2
types:
  Pair: {both: uvec2, one: uint}
  Record: $members
buffers:
  source: {type: Record, layout: $from, init: $init}
  target: {type: Record, layout: $to, expect: "source[9u - i]"}
kernel: |
  void main() { target[invocation_index()] = source[9u - invocation_index()]; }
