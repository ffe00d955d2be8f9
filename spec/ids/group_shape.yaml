about: Ids are right where rows and layers of a group end inside a hardware vector, or on its edge.
matrix:
  shape:
    2x2: [2, 2]
    4x4: [4, 4]
    8x8: [8, 8]
    32x32: [32, 32]
    2x64: [2, 64]
    64x2: [64, 2]
    3x8: [3, 8]
    8x3: [8, 3]
    7x11: [7, 11]
    33x3: [33, 3]
    2x2x2: [2, 2, 2]
    4x2x16: [4, 2, 16]
    8x8x8: [8, 8, 8]
    2x3x5: [2, 3, 5]
    16x3x2: [16, 3, 2]
    11x7x13: [11, 7, 13]
local: $shape
groups: [2, 2]
types:
  Ids: {global: uvec3, local: uvec3, group: uvec3, index: uint}
buffers:
  ids:
    type: Ids
    expect: >-
      Ids(gl_GlobalInvocationID, gl_LocalInvocationID, gl_WorkGroupID, gl_LocalInvocationIndex)
kernel: |
  #include "record_ids.glsl"
