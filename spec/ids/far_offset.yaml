about: Ids stay right as they cross a power of two, and up to the last group that the device allows.
matrix:
  axis:
    x: {local: [$size, 1, 1], groups: [4, 1, 1], offset: [$first, 0, 0]}
    y: {local: [1, $size, 1], groups: [1, 4, 1], offset: [0, $first, 0]}
    z: {local: [1, 1, $size], groups: [1, 1, 4], offset: [0, 0, $first]}
  across:
    group_2e15: {size: 1, first: 32766}
    global_2e16: {size: 7, first: 9360}
    group_2e16: {size: 3, first: 65534}
    group_2e24: {size: 3, first: 16777214}
    global_2e31: {size: 5, first: 429496727}
    limit: {size: 1, first: device.max_groups_$axis - 4u}
local: $local
groups: $groups
offset: $offset
types:
  Ids: {global: uvec3, local: uvec3, group: uvec3, index: uint}
buffers:
  ids:
    type: Ids
    expect: >-
      Ids(gl_GlobalInvocationID, gl_LocalInvocationID, gl_WorkGroupID, gl_LocalInvocationIndex)
kernel: |
  #include "record_ids.glsl"
