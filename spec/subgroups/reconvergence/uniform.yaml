about: Under subgroup uniform control flow, a subgroup that entered a construct whole is whole after it, though the rest of its group is elsewhere.
matrix:
  flow:
    branch: {code: "if (key % 2u == 0u) noise[i] = 1u; else noise[i] = 2u;"}
    loop: {code: "for (uint k = 0u; k < key; k++) noise[i] += k;"}
    loop_with_break: {code: "for (uint k = 0u; k < 9u; k++) { if (key == k) break; noise[i] += k; }"}
    switch: {code: "switch (key) { case 0u: noise[i] = 1u; case 1u: noise[i] += 2u; break; }"}
local: 128
groups: 2
buffers:
  keys: {type: uint, init: random(1u) % 4u}
  noise: {type: uint, init: 0, ignore: true}
  votes: {type: uvec4, written: gl_SubgroupID % 2u == 0u, expect: subgroupBallot(true)}
kernel: |
  #extension GL_EXT_subgroup_uniform_control_flow : require

  void main() [[subgroup_uniform_control_flow]] {
      uint i = invocation_index();
      uint key = keys[i];
      if (gl_SubgroupID % 2u == 0u) {
          $code
          votes[i] = subgroupBallot(true);
      }
  }
