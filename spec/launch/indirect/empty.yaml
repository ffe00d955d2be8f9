about: An indirect launch with a count of zero on any axis runs nothing, and the next one runs.
local: 4
buffers:
  counts: {type: uvec4, count: 4, init: [[0, 2, 2, 0], [2, 0, 2, 0], [2, 2, 0, 0], [2, 1, 1, 0]]}
  runs: {type: uint, count: 1, init: 0, expect: 8}
kernel: |
  void main() { atomicAdd(runs[0], 1u); }
steps:
  - {groups: [0, 2, 2], indirect: "counts[0]"}
  - {groups: [2, 0, 2], indirect: "counts[1]"}
  - {groups: [2, 2, 0], indirect: "counts[2]"}
  - {groups: 2, indirect: "counts[3]"}
