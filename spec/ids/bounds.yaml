about: A compiler that knows an id's range simplifies arithmetic on it only where that is right.
matrix:
  # Each id ends on 32, the first value to need a sixth bit.
  id:
    global: {name: gl_GlobalInvocationID.x, local: 11, groups: 3}
    local_x: {name: gl_LocalInvocationID.x, local: [33, 2], groups: 1}
    local_z: {name: gl_LocalInvocationID.z, local: [2, 1, 33], groups: 1}
    index: {name: gl_LocalInvocationIndex, local: [3, 11], groups: 2}
    group: {name: gl_WorkGroupID.y, local: 2, groups: [1, 33]}
  use:
    compare: uvec4($name < 32u, $name <= 32u, $name == 32u, $name > 0u)
    cut: uvec4($name & 31u, $name >> 5, $name % 32u, min($name, 31u))
    divide: uvec4($name / 11u, $name % 11u, $name / 33u, ($name + 1u) % 33u)
    wrap: uvec4(($name - 1u) / 3u, (int($name) - 16) >> 1, $name << 27 >> 27, $name * 0x7654321u)
local: $local
groups: $groups
buffers:
  results: {type: uvec4, expect: $use}
kernel: |
  void main() { results[invocation_index()] = $use; }
