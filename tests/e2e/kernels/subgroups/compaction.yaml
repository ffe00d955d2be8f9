about: A helper that is called from both sides of a branch sees only the lanes of each side.
local: 44
buffers:
  rounds: {type: uint, init: random(1u) % 9u}
  rank:
    type: uvec2
    expect: 'rounds[i] > 4u ? uvec2(subgroupExclusiveAdd(1u), subgroupAdd(1u))
                            : uvec2(subgroupExclusiveAdd(1u), subgroupAdd(1u))'
  after:
    type: uint
    written: i % 5u != 0u
    active: i % 5u != 0u
    expect: subgroupAdd(rounds[i] * rounds[i])
kernel: |
  uvec2 count() {
      uvec4 here = subgroupBallot(true);
      return uvec2(subgroupBallotExclusiveBitCount(here), subgroupBallotBitCount(here));
  }

  void main() {
      uint i = invocation_index();
      if (rounds[i] > 4u)
          rank[i] = count();
      else
          rank[i] = count();
      uint square = 0u;
      for (uint k = 0u; k < rounds[i]; k++)
          square += 2u * k + 1u;
      if (i % 5u == 0u)
          return;
      after[i] = subgroupAdd(square);
  }
