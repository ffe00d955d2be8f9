full_subgroups: true
local: 128
buffers:
  members: {type: uint, expect: kernel.subgroup_size}
kernel: |
  void main() { members[invocation_index()] = subgroupAdd(1u); }
