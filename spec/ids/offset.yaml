about: An offset moves the group and global ids on its own axis, and nothing else.
matrix:
  builtin:
    global: {name: gl_GlobalInvocationID, type: uvec3}
    local: {name: gl_LocalInvocationID, type: uvec3}
    group: {name: gl_WorkGroupID, type: uvec3}
    index: {name: gl_LocalInvocationIndex, type: uint}
    count: {name: gl_NumWorkGroups, type: uvec3}
  axis:
    x: [7, 0, 0]
    y: [0, 7, 0]
    z: [0, 0, 7]
    xyz: [1, 11, 6]
local: [5, 3, 2]
groups: [2, 4, 3]
offset: $axis
buffers:
  seen: {type: $type, expect: $name}
kernel: |
  void main() { seen[invocation_index()] = $name; }
