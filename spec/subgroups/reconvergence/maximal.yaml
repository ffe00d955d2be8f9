about: Under maximal reconvergence, lanes that entered a construct together are together again after it, whoever else did not.
matrix:
  flow:
    after_branch:
      code: "if (key % 2u == 0u) noise[i] = 1u; else noise[i] = 2u; votes[i] = subgroupBallot(true);"
      value: subgroupBallot(true)
    after_loop:
      code: "for (uint k = 0u; k < key; k++) noise[i] += k; votes[i] = subgroupBallot(true);"
      value: subgroupBallot(true)
    after_switch:
      code: "switch (key) { case 0u: noise[i] = 1u; break; case 1u: noise[i] = 2u; break; } votes[i] = subgroupBallot(true);"
      value: subgroupBallot(true)
    after_return:
      code: "noise[i] = early(key); votes[i] = subgroupBallot(true);"
      value: subgroupBallot(true)
    after_continue:
      code: "for (uint k = 0u; k < 3u; k++) { votes[i] = subgroupBallot(true); if (key == k) continue; noise[i] += k; }"
      value: subgroupBallot(true)
    before_break:
      code: "for (uint k = 0u;; k++) { if (key == k) { votes[i] = subgroupBallot(true); break; } noise[i] += k; }"
      value: "fold(k, 0u, 4u, mask, uvec4(0), keys[i] == k ? subgroupBallot(true) : mask)"
    # Each round serves the lanes that share the first one's key.
    waterfall:
      code: "for (;;) { if (key == subgroupBroadcastFirst(key)) { votes[i] = subgroupBallot(true); break; } }"
      value: "fold(k, 0u, 4u, mask, uvec4(0), keys[i] == k ? subgroupBallot(true) : mask)"
    same_in_both_arms:
      code: "if (key < 2u) votes[i] = subgroupBallot(true); else votes[i] = subgroupBallot(true);"
      value: "keys[i] < 2u ? subgroupBallot(true) : subgroupBallot(true)"
local: 96
groups: 2
buffers:
  keys: {type: uint, init: random(1u) % 4u}
  noise: {type: uint, init: 0, ignore: true}
  votes: {type: uvec4, written: i % 5u != 0u, active: i % 5u != 0u, expect: $value}
kernel: |
  #extension GL_EXT_maximal_reconvergence : require

  uint early(uint key) {
      if (key == 1u)
          return 7u;
      noise[invocation_index()] = key;
      return 9u;
  }

  void main() [[maximally_reconverges]] {
      uint i = invocation_index();
      uint key = keys[i];
      if (i % 5u != 0u) {
          $code
      }
  }
