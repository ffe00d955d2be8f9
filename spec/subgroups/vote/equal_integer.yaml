about: subgroupAllEqual sees a difference in any one bit of an integer, in any component.
matrix:
  type:
    int8_t: {bits: 8, unit: 1}
    uint8_t: {bits: 8, unit: 1}
    int16_t: {bits: 16, unit: 1}
    uint16_t: {bits: 16, unit: 1}
    int: {bits: 32, unit: 1}
    uint: {bits: 32, unit: 1}
    int64_t: {bits: 64, unit: 1}
    uint64_t: {bits: 64, unit: 1}
    uvec4: {bits: 32, unit: "equal(uvec4(gl_WorkGroupID.x % 4u), uvec4(0, 1, 2, 3))"}
    i16vec3: {bits: 16, unit: "equal(uvec3(gl_WorkGroupID.x % 3u), uvec3(0, 1, 2))"}
    u64vec2: {bits: 64, unit: "equal(uvec2(gl_WorkGroupID.x % 2u), uvec2(0, 1))"}
local: 16
groups: $bits + 2
buffers:
  # In group n, one invocation has bit n flipped. The last two groups have no such bit.
  terms:
    type: $type
    init: >-
      random($type, 1u, gl_WorkGroupID.x) ^
      (gl_WorkGroupID.x < $bits && gl_LocalInvocationIndex == gl_WorkGroupID.x % 15u ?
       $type($unit) << gl_WorkGroupID.x : $type(0))
  votes: {type: uint, expect: "subgroupAllEqual(terms[i])"}
kernel: |
  void main() { votes[invocation_index()] = uint(subgroupAllEqual(terms[invocation_index()])); }
