about: A loop that strides by the size of the launch visits each element once.
matrix:
  stride:
    launch: {first: gl_GlobalInvocationID.x, step: 12u * gl_NumWorkGroups.x, groups: 5}
    group: {first: gl_LocalInvocationIndex, step: gl_WorkGroupSize.x, groups: 1}
local: 12
groups: $groups
buffers:
  numbers: {type: uint, count: 1000, init: i, expect: 3u * i + 1u}
kernel: |
  void main() {
      for (uint k = $first; k < 1000u; k += $step)
          numbers[k] = 3u * numbers[k] + 1u;
  }
