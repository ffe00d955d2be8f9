about: One lane alone decides the result, wherever it stands in the subgroup.
matrix:
  operation:
    any: subgroupAny(odd_one[i] != 0u)
    all: subgroupAll(odd_one[i] == 0u)
    all_equal: subgroupAllEqual(odd_one[i] == 0u)
    ballot: subgroupBallot(odd_one[i] != 0u)
    lowest: subgroupBallotFindLSB(subgroupBallot(odd_one[i] != 0u) | gl_SubgroupEqMask)
    highest: subgroupBallotFindMSB(subgroupBallot(odd_one[i] != 0u) | gl_SubgroupEqMask)
  size:
    default: 0
    size_64: 64
local: 128
groups: 129
subgroup_size: $size
buffers:
  odd_one: {type: uint, init: gl_LocalInvocationIndex == gl_WorkGroupID.x}
  results: {type: uvec4, expect: uvec4($operation)}
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = uvec4($operation);
  }
