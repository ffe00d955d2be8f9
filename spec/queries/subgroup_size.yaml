about: The subgroup size that the driver reports for a kernel is the one that every invocation sees.
tags: [queries]
matrix:
  shape: {single: 1, prime: 37, row: 128, block: [8, 4, 2]}
requires: kernel.subgroup_size != 0u
local: $shape
groups: 2
buffers:
  sizes: {type: uint, expect: kernel.subgroup_size}
kernel: |
  void main() { sizes[invocation_index()] = gl_SubgroupSize; }
