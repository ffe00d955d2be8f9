about: An indirect launch has the group counts that its buffer holds at the given offset.
matrix:
  shape:
    row: {x: 7, y: 1, z: 1}
    box: {x: 3, y: 5, z: 2}
    long: {x: 1, y: 65535, z: 1}
  first: [0, 1, 67]
  memory: [mapped, staged]
exclude: {shape: [row, long], memory: staged}
local: 2
groups: [$x, $y, $z]
indirect: counts[$first]
buffers:
  counts: {type: uint, count: 80, memory: $memory, init: "i - ${first}u < 3u ? uvec3($x, $y, $z)[i - ${first}u] : 1u"}
  group: {type: uvec3, expect: gl_WorkGroupID}
  group_count: {type: uvec3, expect: gl_NumWorkGroups}
kernel: |
  void main() {
      group[invocation_index()] = gl_WorkGroupID;
      group_count[invocation_index()] = gl_NumWorkGroups;
  }
