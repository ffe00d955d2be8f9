about: A launch with no groups along some axis runs nothing, and the next one runs.
matrix:
  groups: {x: [0, 2, 2], y: [2, 0, 2], z: [2, 2, 0], all: [0, 0, 0]}
local: [2, 2, 2]
buffers:
  visits: {type: uint, count: 1, init: 0, expect: 8}
kernel: |
  void main() { atomicAdd(visits[0], 1u); }
steps: [{groups: $groups}, {groups: 1}]
