about: Group and global ids include the offset of the launch, on every axis.
local: [2, 3, 2]
groups: [2, 1, 2]
offset: [3, 5, 1]
types:
  Ids: {everywhere: uvec3, group: uvec3, within: uvec4, count: uvec3, chosen: uint}
buffers:
  ids:
    type: Ids
    expect:
      everywhere: gl_GlobalInvocationID
      group: gl_WorkGroupID
      within: uvec4(gl_LocalInvocationID, gl_LocalInvocationIndex)
      count: gl_NumWorkGroups
      chosen: gl_WorkGroupID[i % 3u]
kernel: |
  void main() {
      uint i = invocation_index();
      ids[i] = Ids(gl_GlobalInvocationID, gl_WorkGroupID,
                   uvec4(gl_LocalInvocationID, gl_LocalInvocationIndex), gl_NumWorkGroups,
                   gl_WorkGroupID[i % 3u]);
  }
