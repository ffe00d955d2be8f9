about: The value comes from the lane asked for, be that constant, uniform or each lane's choice.
matrix:
  operation:
    broadcast: {name: Broadcast, from: $operand}
    shuffle: {name: Shuffle, from: $operand}
    xor: {name: ShuffleXor, from: gl_SubgroupInvocationID ^ $operand}
    up: {name: ShuffleUp, from: gl_SubgroupInvocationID - $operand}
    down: {name: ShuffleDown, from: gl_SubgroupInvocationID + $operand}
  choice:
    0: {operand: 0u, least: 1u, size: 0}
    1: {operand: 1u, least: 2u, size: 0}
    2: {operand: 2u, least: 3u, size: 0}
    7: {operand: 7u, least: 8u, size: 0}
    16: {operand: 16u, least: 17u, size: 0}
    37_of_64: {operand: 37u, least: 38u, size: 64}
    last: {operand: (gl_SubgroupSize - 1u), least: 1u, size: 0}
    by_group: {operand: "(picks[gl_WorkGroupID.x] % gl_SubgroupSize)", least: 1u, size: 0}
    by_subgroup: {operand: "(picks[gl_SubgroupID] % gl_SubgroupSize)", least: 1u, size: 0}
    by_lane: {operand: "(picks[i] % gl_SubgroupSize)", least: 1u, size: 0}
    by_lane_of_64: {operand: "(picks[i] % gl_SubgroupSize)", least: 1u, size: 64}
exclude: {operation: broadcast, choice: [by_lane, by_lane_of_64]}
requires: kernel.subgroup_size >= $least
local: 128
groups: 6
subgroup_size: $size
buffers:
  picks: {type: uint, init: random(1u)}
  terms: {type: uint, init: random(2u)}
  results:
    type: uint
    # What is read from a lane that is absent or inactive is undefined.
    ignore: >-
      !subgroupBallotBitExtract(subgroupBallot(true), ($from) % gl_SubgroupSize) ||
      ($from) >= gl_SubgroupSize
    expect: subgroup$name(terms[i], $operand)
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = subgroup$name(terms[i], $operand);
  }
