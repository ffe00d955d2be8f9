about: A small member behind a 3-vector, where a fourth component would be, survives stores to the vector by another invocation.
matrix:
  pair:
    ivec3_int: {vector: ivec3, tail: int}
    vec3_uint8: {vector: vec3, tail: uint8_t}
    vec3_int16: {vector: vec3, tail: int16_t}
    uvec3_u16vec2: {vector: uvec3, tail: u16vec2}
    u8vec3_uint8: {vector: u8vec3, tail: uint8_t}
    i16vec3_int8: {vector: i16vec3, tail: int8_t}
    f16vec3_half: {vector: f16vec3, tail: float16_t}
    dvec3_float: {vector: dvec3, tail: float}
    u64vec3_uvec2: {vector: u64vec3, tail: uvec2}
  layout: [std430, opencl]
local: 16
groups: 2
types:
  Record: {head: $tail, body: $vector, tail: $tail}
buffers:
  bodies: {type: $vector, count: 16, init: "random($vector, 1u)"}
  tails: {type: $tail, count: 16, init: "random($tail, 2u)"}
  records:
    type: Record
    count: 16
    layout: $layout
    expect: {body: "bodies[i]", tail: "tails[i]"}
kernel: |
  void main() {
      uint n = invocation_index() / 2u;
      if (invocation_index() % 2u == 0u)
          records[n].tail = tails[n];
      else
          records[n].body = bodies[n];
  }
