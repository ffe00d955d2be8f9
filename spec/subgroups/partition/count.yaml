about: gl_NumSubgroups counts the subgroups that run, a partial one too, and their ids lie below it.
matrix:
  shape:
    1: 1
    3: 3
    16: 16
    33: 33
    37: 37
    64: 64
    127: 127
    128: 128
    4x4: [4, 4]
    11x3: [11, 3]
    32x4: [32, 4]
    1x1x9: [1, 1, 9]
    16x2x2: [16, 2, 2]
    limit: min(kernel.max_group_size, device.max_local_x)
local: $shape
groups: 3
buffers:
  counts: {type: uint, expect: gl_NumSubgroups}
  ids: {type: uint, satisfies: "final(ids)[i] < gl_NumSubgroups"}
kernel: |
  void main() {
      counts[invocation_index()] = gl_NumSubgroups;
      ids[invocation_index()] = gl_SubgroupID;
  }
