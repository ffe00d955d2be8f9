about: In OpenCL a group's subgroups are all of one size, but for the last, which may be smaller.
matrix:
  shape:
    37: 37
    4x4: [4, 4]
    11x3: [11, 3]
    5x3x2: [5, 3, 2]
requires: device.opencl
local: $shape
buffers:
  ids:
    type: uint
    satisfies: >-
      final(ids)[i] + 1u == gl_NumSubgroups
      ? subgroupAdd(1u) <= sum(k, 0u, invocations, uint(final(ids)[k] == 0u))
      : subgroupAdd(1u) == sum(k, 0u, invocations, uint(final(ids)[k] == 0u))
kernel: |
  void main() { ids[invocation_index()] = gl_SubgroupID; }
