about: The built-in masks cover the whole subgroup size, whichever lanes are active, and no more.
matrix:
  mask: [Eq, Lt, Le, Gt, Ge]
  lanes:
    full: {local: 128, size: 0, guard: "", taken: true}
    partial: {local: 37, size: 0, guard: "", taken: true}
    in_branch: {local: 128, size: 0, guard: "if (flags[i] != 0u)", taken: "flags[i] != 0u"}
    size_32: {local: 128, size: 32, guard: "", taken: true}
    size_64: {local: 128, size: 64, guard: "", taken: true}
local: $local
subgroup_size: $size
buffers:
  flags: {type: uint, init: random(1u) % 2u}
  masks: {type: uvec4, written: $taken, expect: "gl_Subgroup${mask}Mask"}
kernel: |
  void main() {
      uint i = invocation_index();
      $guard masks[i] = gl_Subgroup${mask}Mask;
  }
