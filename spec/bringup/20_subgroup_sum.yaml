about: Adds an operation across the lanes of a subgroup.
local: 32
buffers:
  totals: {type: uint, expect: subgroupAdd(i)}
kernel: |
  void main() { totals[gl_GlobalInvocationID.x] = subgroupAdd(gl_GlobalInvocationID.x); }
