about: The largest groups that the driver allows really run, with the right ids.
matrix:
  shape:
    x: ["min($total, device.max_local_x)", 1, 1]
    y: [1, "min($total, device.max_local_y)", 1]
    z: [1, 1, "min($total, device.max_local_z)"]
    xy: ["min($total / 4u, device.max_local_x)", 4, 1]
    xyz: [2, "min($total / 16u, device.max_local_y)", 8]
  total:
    at: kernel.max_group_size
    below: (kernel.max_group_size - 1u)
requires: [device.max_group_size > 16u, kernel.max_group_size > 16u]
local: $shape
groups: 2
types:
  Ids: {global: uvec3, local: uvec3, group: uvec3, index: uint}
buffers:
  ids:
    type: Ids
    expect: >-
      Ids(gl_GlobalInvocationID, gl_LocalInvocationID, gl_WorkGroupID, gl_LocalInvocationIndex)
kernel: |
  #include "record_ids.glsl"
