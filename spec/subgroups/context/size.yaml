about: Operations span exactly the subgroup, at each size that can be required.
matrix:
  operation:
    ballot: subgroupBallot(terms[i] % 2u == 1u)
    ballot_in_branch: "terms[i] % 3u != 0u ? subgroupBallot(true) : uvec4(0)"
    vote: >-
      subgroupElect(), subgroupAny(rare[i] != 0u), subgroupAll(rare[i] == 0u),
      subgroupAllEqual(rare[i])
    reverse: subgroupShuffle(terms[i], gl_SubgroupSize - 1u - gl_SubgroupInvocationID)
    reduce: subgroupAdd(terms[i]), subgroupMin(terms[i]), subgroupMax(int(terms[i])), 0
    scan: >-
      subgroupInclusiveAdd(terms[i]), subgroupExclusiveAdd(terms[i]),
      subgroupExclusiveMin(terms[i]), 0
    bitwise: subgroupXor(terms[i]), subgroupInclusiveOr(rare[i]), subgroupExclusiveAnd(~rare[i]), 0
    scan_in_branch: "terms[i] % 3u != 0u ? subgroupInclusiveAdd(terms[i]) : 0u"
  size: [4, 8, 16, 32, 64, 128]
subgroup_size: $size
full_subgroups: true
local: 2 * $size
groups: 8
buffers:
  terms: {type: uint, init: random(1u)}
  # Rarer from group to group, so that votes go both ways in subgroups of any size.
  rare: {type: uint, init: random(2u) % (2u << gl_WorkGroupID.x) == 0u}
  results: {type: uvec4, expect: uvec4($operation)}
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = uvec4($operation);
  }
