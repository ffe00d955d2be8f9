about: As many groups as the device allows on an axis all run, up to a quarter of a million.
tags: [large]
matrix:
  axis:
    x: {groups: ["min(device.max_groups_x, 262145u)", 1, 1], local: [2, 1, 1]}
    y: {groups: [1, "min(device.max_groups_y, 262145u)", 1], local: [1, 2, 1]}
    z: {groups: [1, 1, "min(device.max_groups_z, 262145u)"], local: [1, 1, 2]}
local: $local
groups: $groups
buffers:
  ids: {type: uint, expect: i / 2u}
kernel: |
  void main() { ids[gl_GlobalInvocationID.$axis] = gl_WorkGroupID.$axis; }
