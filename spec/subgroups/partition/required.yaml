about: A required subgroup size is the one that runs, and the count follows it.
matrix:
  size: [1, 2, 4, 8, 16, 32, 64, 128]
  shape:
    whole: 2 * $size
    partial: 2 * $size + 1
subgroup_size: $size
local: $shape
groups: 2
buffers:
  seen: {type: uvec2, expect: "uvec2($size, gl_NumSubgroups)"}
kernel: |
  void main() { seen[invocation_index()] = uvec2(gl_SubgroupSize, gl_NumSubgroups); }
