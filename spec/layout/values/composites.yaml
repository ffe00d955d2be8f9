about: A struct, array or matrix given as a value is read at its offsets.
matrix:
  value:
    struct: {type: Record, init: "Record(1u, uvec3(2, 3, 4), 5u, uvec2(6, 7))", part: uvec4, read: "uvec4(given.a, given.b.z, given.c, given.d.y)"}
    scalar_array: {type: "uint[5]", init: [11, 12, 13, 14, 15], part: uint, read: "given[gl_WorkGroupID.x]"}
    vector_array: {type: "ivec3[2]", init: [[1, 2, 3], [4, 5, 6]], part: ivec3, read: "given[gl_WorkGroupID.x % 2u]"}
    matrix: {type: mat3, init: "mat3(1, 2, 3, 4, 5, 6, 7, 8, 9)", part: vec3, read: "given[gl_WorkGroupID.x % 3u]"}
    component: {type: uvec4, init: [11, 12, 13, 14], part: uint, read: "given[gl_WorkGroupID.x % 4u]"}
# Vulkan lets only an index that is the same throughout a group choose among push constants.
local: 3
groups: 5
types:
  Record: {a: uint, b: uvec3, c: uint, d: uvec2}
values:
  first: {type: uint, value: 9}
  given: {type: $type, value: $init}
buffers:
  result: {type: $part, expect: $read}
kernel: |
  void main() { result[invocation_index()] = $read; }
