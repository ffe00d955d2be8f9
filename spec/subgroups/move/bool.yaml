about: A bool, which drivers often keep as one bit of a mask, reaches another lane.
matrix:
  operation:
    broadcast: {call: "subgroupBroadcast($flags, 3u)", from: 3u}
    first: {call: "subgroupBroadcastFirst($flags)", from: gl_SubgroupInvocationID}
    shuffle: {call: "subgroupShuffle($flags, $from)", from: "terms[i].x % gl_SubgroupSize"}
    xor: {call: "subgroupShuffleXor($flags, 3u)", from: gl_SubgroupInvocationID ^ 3u}
    up: {call: "subgroupShuffleUp($flags, 1u)", from: gl_SubgroupInvocationID - 1u}
    down: {call: "subgroupShuffleDown($flags, 1u)", from: gl_SubgroupInvocationID + 1u}
    quad_swap: {call: "subgroupQuadSwapDiagonal($flags)", from: gl_SubgroupInvocationID ^ 3u}
  flags:
    bvec2: lessThan(terms[i], uvec2(0x80000000u))
requires: kernel.subgroup_size >= 4u
local: 128
groups: 8
buffers:
  terms: {type: uvec2, init: "random(uvec2, 1u)"}
  results:
    type: uvec2
    # What is read from a lane that is absent or inactive is undefined.
    ignore: >-
      !subgroupBallotBitExtract(subgroupBallot(true), ($from) % gl_SubgroupSize) ||
      ($from) >= gl_SubgroupSize
    expect: uvec2($call)
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = uvec2($call);
  }
