about: Each built-in is right on whichever axes the launch uses.
matrix:
  # The element is found through other built-ins than the one under test.
  builtin:
    global: {name: gl_GlobalInvocationID, type: uvec3, index: index_by_group()}
    local: {name: gl_LocalInvocationID, type: uvec3, index: invocation_index()}
    group: {name: gl_WorkGroupID, type: uvec3, index: invocation_index()}
    index: {name: gl_LocalInvocationIndex, type: uint, index: invocation_index()}
    count: {name: gl_NumWorkGroups, type: uvec3, index: invocation_index()}
  axes:
    none: {local: 1, groups: 1}
    x: {local: 12, groups: 5}
    y: {local: [1, 12], groups: [1, 5]}
    z: {local: [1, 1, 12], groups: [1, 1, 5]}
    xy: {local: [6, 5], groups: [3, 4]}
    xz: {local: [6, 1, 5], groups: [3, 1, 4]}
    yz: {local: [1, 6, 5], groups: [1, 3, 4]}
    xyz: {local: [5, 3, 2], groups: [4, 6, 7]}
    one_group: {local: [3, 4, 5], groups: 1}
    groups_of_one: {local: 1, groups: [3, 4, 5]}
    crossed: {local: 9, groups: [1, 2, 3]}
local: $local
groups: $groups
buffers:
  seen: {type: $type, expect: $name}
kernel: |
  uint index_by_group() {
      uvec3 id = gl_WorkGroupID * gl_WorkGroupSize + gl_LocalInvocationID;
      uvec3 extent = gl_NumWorkGroups * gl_WorkGroupSize;
      return id.x + extent.x * (id.y + extent.y * id.z);
  }
  void main() { seen[$index] = $name; }
