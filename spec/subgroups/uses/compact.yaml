about: One lane reserves room for its subgroup, and each lane that keeps a term finds its slot.
matrix:
  by:
    ballot:
      total: subgroupBallotBitCount(subgroupBallot(keep))
      before: subgroupBallotExclusiveBitCount(subgroupBallot(keep))
    scan:
      total: subgroupAdd(uint(keep))
      before: subgroupExclusiveAdd(uint(keep))
local: 100
groups: 3
buffers:
  terms: {type: uint, init: i * 7u % 300u}
  used: {type: uint, count: 1, init: 0, expect: 120}
  kept: {type: uint, count: 120, expect: i, order: any}
kernel: |
  void main() {
      uint term = terms[invocation_index()];
      bool keep = term < 120u;
      uint total = $total;
      uint before = $before;
      uint start = 0u;
      if (subgroupElect())
          start = atomicAdd(used[0], total);
      start = subgroupBroadcastFirst(start);
      if (keep)
          kept[start + before] = term;
  }
