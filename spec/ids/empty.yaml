about: A launch with no groups on one axis runs nothing, and does not disturb the next.
matrix:
  axis:
    x: [0, 2, 3]
    y: [2, 0, 3]
    z: [2, 3, 0]
    xyz: [0, 0, 0]
local: 4
buffers:
  total: {type: uint, count: 1, init: 0, expect: 20}
kernel: |
  void main() { atomicAdd(total[0], 1u); }
steps:
  - groups: $axis
  - groups: 5
