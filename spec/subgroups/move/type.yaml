about: A value of any type reaches another lane with all of its bits.
matrix:
  operation:
    broadcast: {call: "subgroupBroadcast(terms[i], 3u)", from: 3u}
    first: {call: "subgroupBroadcastFirst(terms[i])", from: gl_SubgroupInvocationID}
    shuffle: {call: "subgroupShuffle(terms[i], $from)", from: "picks[i] % gl_SubgroupSize"}
    xor: {call: "subgroupShuffleXor(terms[i], 3u)", from: gl_SubgroupInvocationID ^ 3u}
    up: {call: "subgroupShuffleUp(terms[i], 1u)", from: gl_SubgroupInvocationID - 1u}
    down: {call: "subgroupShuffleDown(terms[i], 1u)", from: gl_SubgroupInvocationID + 1u}
    quad_broadcast:
      call: subgroupQuadBroadcast(terms[i], 2u)
      from: gl_SubgroupInvocationID & ~3u | 2u
    quad_swap: {call: "subgroupQuadSwapVertical(terms[i])", from: gl_SubgroupInvocationID ^ 2u}
  type: [int8_t, uint8_t, int16_t, uint16_t, int, int64_t, uint64_t, float16_t, float, double,
         u8vec4, f16vec2, ivec3, dvec2]
# Unsigned operands choose other functions in OpenCL C, but the quads have none of their own there.
exclude: {operation: [quad_broadcast, quad_swap], type: [uint8_t, uint16_t, uint64_t, f16vec2]}
requires: kernel.subgroup_size >= 4u
local: 64
buffers:
  picks: {type: uint, init: random(1u)}
  terms: {type: $type, init: "random($type, 2u)"}
  results:
    type: $type
    # What is read from a lane that is absent or inactive is undefined.
    ignore: >-
      !subgroupBallotBitExtract(subgroupBallot(true), ($from) % gl_SubgroupSize) ||
      ($from) >= gl_SubgroupSize
    expect: $call
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = $call;
  }
