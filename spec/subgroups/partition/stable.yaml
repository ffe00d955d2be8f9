about: An invocation keeps its subgroup and lane throughout the kernel.
matrix:
  place:
    after_barrier: {code: "barrier(); seen[i] = seat();", taken: true}
    in_branch: {code: "if (flags[i] != 0u) seen[i] = seat();", taken: "flags[i] != 0u"}
    in_loop: {code: "for (uint k = 0u; k <= flags[i]; k++) seen[i] = seat();", taken: true}
local: 100
groups: 2
buffers:
  flags: {type: uint, init: random(1u) % 3u}
  seen:
    type: uvec3
    written: $taken
    expect: uvec3(gl_SubgroupID, gl_SubgroupInvocationID, gl_SubgroupSize)
kernel: |
  uvec3 seat() { return uvec3(gl_SubgroupID, gl_SubgroupInvocationID, gl_SubgroupSize); }
  void main() {
      uint i = invocation_index();
      $code
  }
