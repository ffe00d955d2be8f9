about: Ids are right in groups of a prime size, and on each side of a power of two.
matrix:
  axis:
    x: [$size, 1, 1]
    y: [1, $size, 1]
    z: [1, 1, $size]
  size: [2, 3, 4, 7, 8, 17, 31, 32, 33, 61, 64, 65, 127, 128, 251, 256, 257, 509, 1021, 1024]
exclude:
  - {axis: [y, z], size: [3, 4, 7, 8, 31, 32, 65, 127, 128, 251, 256, 509, 1021]}
  - {axis: z, size: 1024}
local: $axis
groups: 3
types:
  Ids: {global: uvec3, local: uvec3, group: uvec3, index: uint}
buffers:
  ids:
    type: Ids
    expect: >-
      Ids(gl_GlobalInvocationID, gl_LocalInvocationID, gl_WorkGroupID, gl_LocalInvocationIndex)
kernel: |
  #include "record_ids.glsl"
