about: The functions that read a ballot look at the right bits, and at none past the subgroup size.
matrix:
  function:
    count: {call: subgroupBallotBitCount($mask), finds: false}
    inclusive_count: {call: subgroupBallotInclusiveBitCount($mask), finds: false}
    exclusive_count: {call: subgroupBallotExclusiveBitCount($mask), finds: false}
    lowest: {call: subgroupBallotFindLSB($mask), finds: true}
    highest: {call: subgroupBallotFindMSB($mask), finds: true}
    extract:
      call: subgroupBallotBitExtract($mask, terms[i] % gl_SubgroupSize)
      finds: false
    inverse: {call: subgroupInverseBallot($mask), finds: false}
  source:
    ballot: {mask: "subgroupBallot(terms[i] % 3u == 0u)", size: 0, guard: "", taken: true}
    stored: {mask: "masks[gl_WorkGroupID.x]", size: 0, guard: "", taken: true}
    per_lane: {mask: "masks[terms[i] % 16u]", size: 0, guard: "", taken: true}
    in_branch:
      mask: masks[gl_WorkGroupID.x]
      size: 0
      guard: if (terms[i] % 5u < 2u)
      taken: terms[i] % 5u < 2u
    size_64: {mask: "masks[gl_WorkGroupID.x]", size: 64, guard: "", taken: true}
exclude: {function: inverse, source: per_lane}
local: 128
groups: 16
subgroup_size: $size
buffers:
  terms: {type: uint, init: random(1u)}
  # Half are dense. In the others, some words are empty.
  masks:
    type: uvec4
    count: 16
    init: "random(uvec4, 2u) * (i < 8u ? uvec4(1) : uvec4(i, i >> 1, i >> 2, i + 1u) & 1u)"
  results:
    type: uint
    written: $taken
    # An empty ballot has no lowest or highest bit.
    ignore: $finds && subgroupBallotBitCount($mask) == 0u
    expect: $call
kernel: |
  void main() {
      uint i = invocation_index();
      $guard results[i] = uint($call);
  }
