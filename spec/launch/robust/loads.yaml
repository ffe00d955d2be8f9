about: With robust access, a load beyond the bound range gives zero, whether it is just past the end or megabytes away.
matrix:
  type: [uint, uint8_t, f16vec2, uvec3, vec4, uint64_t]
  index:
    divergent: {at: "places[i]"}
    uniform: {at: "places[gl_WorkGroupID.x * 7u]"}
robust: true
local: 32
groups: 4
buffers:
  places: {type: uint, init: "i < 100u ? i : 1u << i % 16u + 6u"}
  given: {type: $type, count: 512, range: {first: 256, count: 12}, init: $type(i % 100u + 1u)}
  loaded: {type: $type, expect: "$at < 12u ? given[256u + $at] : $type(0)"}
kernel: |
  void main() {
      uint i = invocation_index();
      loaded[i] = given[$at];
  }
