about: Each invocation has a subgroup and lane of its own, and the size is the one reported.
matrix:
  shape:
    1: 1
    3: 3
    37: 37
    128: 128
    4x4: [4, 4]
    3x11: [3, 11]
    11x3: [11, 3]
    32x4: [32, 4]
    1x9: [1, 9]
    1x1x9: [1, 1, 9]
    5x3x2: [5, 3, 2]
    16x2x2: [16, 2, 2]
    limit: min(kernel.max_group_size, device.max_local_x)
local: $shape
groups: [2, 2]
buffers:
  sizes: {type: uint, expect: kernel.subgroup_size}
kernel: |
  void main() { sizes[invocation_index()] = gl_SubgroupSize; }
