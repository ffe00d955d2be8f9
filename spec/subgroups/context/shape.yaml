about: Lanes that no invocation fills take no part, in a group of any shape.
matrix:
  # No term is zero, which is what a spare lane would most likely hold.
  operation:
    ballot: subgroupBallot(true)
    vote: >-
      subgroupElect(), subgroupAll(terms[i] > 0), subgroupAny(terms[i] == 0),
      subgroupAllEqual(terms[i] > 0)
    first: subgroupBroadcastFirst(terms[i])
    reduce: subgroupAdd(1), subgroupAdd(terms[i]), subgroupMin(terms[i]), subgroupMax(-terms[i])
    scan: >-
      subgroupInclusiveAdd(terms[i]), subgroupExclusiveAdd(terms[i]),
      subgroupInclusiveMin(terms[i]), 0
    bitwise: >-
      subgroupAnd(terms[i]), subgroupOr(~terms[i]), subgroupXor(terms[i]), subgroupMul(terms[i])
  shape:
    1: 1
    2: 2
    3: 3
    33: 33
    127: 127
    4x4: [4, 4]
    32x4: [32, 4]
    1x7: [1, 7]
    5x3x2: [5, 3, 2]
    limit: min(kernel.max_group_size, device.max_local_x)
local: $shape
groups: [2, 2]
buffers:
  terms: {type: int, init: random(1u) >> 8 | 0x101u}
  results: {type: uvec4, expect: uvec4($operation)}
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = uvec4($operation);
  }
