about: Lanes keep their numbers when others are absent or inactive.
matrix:
  operation:
    shuffle: {call: "subgroupShuffle(terms[i], $from)", from: "picks[i] % gl_SubgroupSize"}
    xor: {call: "subgroupShuffleXor(terms[i], 5u)", from: gl_SubgroupInvocationID ^ 5u}
    up: {call: "subgroupShuffleUp(terms[i], 2u)", from: gl_SubgroupInvocationID - 2u}
    down: {call: "subgroupShuffleDown(terms[i], 2u)", from: gl_SubgroupInvocationID + 2u}
    broadcast: {call: "subgroupBroadcast(terms[i], 2u)", from: 2u}
    quad_swap: {call: "subgroupQuadSwapHorizontal(terms[i])", from: gl_SubgroupInvocationID ^ 1u}
  lanes:
    partial: {local: 39, guard: "", taken: true}
    rows: {local: [12, 3], guard: "", taken: true}
    in_branch: {local: 128, guard: "if (terms[i] % 4u != 0u)", taken: "terms[i] % 4u != 0u"}
# OpenCL leaves a broadcast undefined altogether if its lane lies past the end of a short subgroup.
exclude: {operation: broadcast, lanes: [partial, rows]}
local: $local
groups: 4
buffers:
  picks: {type: uint, init: random(1u)}
  terms: {type: uint, init: random(2u)}
  results:
    type: uint
    written: $taken
    active: $taken
    # What is read from a lane that is absent or inactive is undefined.
    ignore: >-
      !subgroupBallotBitExtract(subgroupBallot($taken), ($from) % gl_SubgroupSize) ||
      ($from) >= gl_SubgroupSize
    expect: $call
kernel: |
  void main() {
      uint i = invocation_index();
      $guard results[i] = $call;
  }
