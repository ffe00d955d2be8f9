about: A result is an ordinary value in further arithmetic, and in further subgroup operations.
matrix:
  use:
    ballot_bits: bitCount(subgroupBallot(terms[i] > 0) & gl_SubgroupLtMask)
    ballot_complement: ~subgroupBallot(terms[i] > 0) ^ subgroupBallot(terms[i] <= 0)
    ballot_shifted: subgroupBallot(terms[i] > 0) >> 1 | subgroupBallot(true) << 31
    ballot_compared: subgroupBallot(terms[i] > -0x70000000) == subgroupBallot(true)
    ballot_of_vote: subgroupBallot(subgroupAny(terms[i] > 0x70000000) != terms[i] > 0)
    ballot_round_trip: subgroupInverseBallot(~subgroupBallot(terms[i] > 0))
    votes_as_numbers: int(subgroupElect()) - 2 * int(subgroupAny(terms[i] > 0x70000000))
    votes_compared: subgroupAll(terms[i] < 0x70000000) == (terms[i] > 0)
    # A narrow result wraps, and has its sign, before it is widened.
    sum_of_int8: int(subgroupAdd(int8_t(terms[i])))
    scan_of_uint16: uint(subgroupInclusiveAdd(uint16_t(terms[i])))
    shuffled_int8: int(subgroupShuffle(int8_t(terms[i]), gl_SubgroupInvocationID)) >> 2
    high_half_of_sum: subgroupAdd(uint64_t(uint(terms[i]))) >> 32
    # A scan and its own operand may be fused only for the same operation and operand.
    exclusive_plus_own: subgroupExclusiveAdd(terms[i]) + terms[i]
    exclusive_plus_other: subgroupExclusiveAdd(terms[i]) + terms[i ^ 1u]
    exclusive_max_plus_own: subgroupExclusiveMax(terms[i]) + terms[i]
    sum_of_sums: subgroupAdd(subgroupAdd(terms[i]))
    scan_of_scan: subgroupExclusiveAdd(subgroupInclusiveAdd(terms[i]))
    max_of_scan: subgroupMax(subgroupInclusiveAdd(terms[i]))
    first_of_scan: subgroupBroadcastFirst(subgroupInclusiveAdd(terms[i]) * 3)
    lane_of_least: "subgroupMin(terms[i] == subgroupMin(terms[i]) ? gl_SubgroupInvocationID : ~0u)"
    shuffle_by_result: subgroupShuffle(terms[i], subgroupMax(gl_SubgroupInvocationID))
    both_signs: uint(subgroupMin(terms[i])) - subgroupMin(uint(terms[i]))
local: 100
groups: 3
buffers:
  terms: {type: int, init: "random(int, 1u)"}
  results: {type: uvec4, expect: uvec4($use)}
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = uvec4($use);
  }
