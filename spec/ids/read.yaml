about: A built-in has the same value wherever and however the kernel reads it.
matrix:
  builtin:
    global: gl_GlobalInvocationID
    local: gl_LocalInvocationID
    group: gl_WorkGroupID
    count: gl_NumWorkGroups
  place:
    chosen_axis:
      code: "seen[i] = $builtin[axes[i]];"
      expect: "$builtin[axes[i]]"
    helper:
      code: "seen[i] = digits();"
      expect: $builtin.x + 100u * $builtin.y + 10000u * $builtin.z
    branches:
      code: "if (axes[i] == 0u) seen[i] = $builtin.z; else seen[i] = $builtin.y;"
      expect: "axes[i] == 0u ? $builtin.z : $builtin.y"
    loop:
      code: "seen[i] = 0u; for (uint k = 0u; k <= axes[i]; k++) seen[i] += $builtin[k];"
      expect: "sum(k, 0u, axes[i] + 1u, $builtin[k])"
    across_barrier:
      code: "uint before = $builtin.x; barrier(); seen[i] = before + digits();"
      expect: 2u * $builtin.x + 100u * $builtin.y + 10000u * $builtin.z
local: [5, 3, 2]
groups: [3, 2, 4]
buffers:
  axes: {type: uint, init: random(1u) % 3u}
  seen: {type: uint, expect: $expect}
kernel: |
  uint digits() { return $builtin.x + 100u * $builtin.y + 10000u * $builtin.z; }
  void main() {
      uint i = invocation_index();
      $code
  }
