about: A ballot has a bit for each lane whose predicate holds, however that was computed.
matrix:
  predicate:
    always: true
    never: false
    random: terms[i] % 2u == 1u
    launch_wide: limit > 3u
    by_group: gl_WorkGroupID.x == 1u
    by_subgroup: gl_SubgroupID % 2u == 1u
    by_lane: gl_SubgroupInvocationID % 3u == 1u
    upper_half: gl_SubgroupInvocationID >= gl_SubgroupSize / 2u
    negated: "!(terms[i] < 0x50000000u)"
    float_compare: float(terms[i] % 8u) < 2.5
    wide_compare: uint64_t(terms[i]) * 3ul > 0xfffffffful
    narrow_compare: int8_t(terms[i]) < int8_t(0)
    joined: terms[i] % 3u == 0u || terms[i] % 5u == 0u
local: 128
groups: 3
values:
  limit: {type: uint, value: 7}
buffers:
  terms: {type: uint, init: random(1u)}
  masks: {type: uvec4, expect: subgroupBallot($predicate)}
kernel: |
  void main() {
      uint i = invocation_index();
      masks[i] = subgroupBallot($predicate);
  }
