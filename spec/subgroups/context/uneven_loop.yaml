about: In a loop that lanes leave one by one, each round involves those that are left.
# Only maximal reconvergence promises that the lanes go round together.
tags: [unclear]
matrix:
  operation:
    ballot: subgroupBallot(true)
    reduce: uvec4(subgroupAdd(rounds[i]))
local: 128
buffers:
  rounds: {type: uint, init: random(1u) % 5u}
  results: {type: uvec4, expect: "fold(k, 0u, rounds[i], r, uvec4(0), 3u * r + $operation)"}
kernel: |
  void main() {
      uint i = invocation_index();
      uvec4 result = uvec4(0);
      for (uint k = 0u; k < rounds[i]; k++)
          result = 3u * result + $operation;
      results[i] = result;
  }
