about: A result that steers a load, a branch or a loop is not taken for more uniform than it is.
matrix:
  source:
    lane: gl_SubgroupInvocationID
    subgroup: gl_SubgroupID
    elect: uint(subgroupElect())
    ballot: subgroupBallot(terms[i] % 2u == 1u).x
    first: subgroupBroadcastFirst(terms[i])
    reduce: subgroupAdd(terms[i])
    scan_of_uniform: subgroupExclusiveAdd(1u)
    count_below: subgroupBallotExclusiveBitCount(subgroupBallot(true))
    shuffle: subgroupShuffle(terms[i], gl_SubgroupInvocationID)
    clustered: subgroupClusteredAdd(terms[i], 1u)
local: 64
groups: 2
types:
  Uses: {loaded: uint, branched: uint, looped: uint}
buffers:
  terms: {type: uint, init: random(1u)}
  results:
    type: Uses
    expect:
      loaded: terms[$source % 61u]
      branched: "$source % 2u == 1u ? terms[i] : 7u"
      looped: sum(k, 0u, $source % 5u, terms[k])
kernel: |
  void main() {
      uint i = invocation_index();
      uint steer = $source;
      results[i].loaded = terms[steer % 61u];
      results[i].branched = 7u;
      if (steer % 2u == 1u)
          results[i].branched = terms[i];
      results[i].looped = 0u;
      for (uint k = 0u; k < steer % 5u; k++)
          results[i].looped += terms[k];
  }
