matrix:
  first: {near: 3, past_the_group_count_limit: 65534}
local: [2, 3]
groups: [3, 2, 2]
offset: [$first, 5, 7]
buffers:
  group: {type: uvec3, expect: gl_WorkGroupID}
  global: {type: uvec3, expect: gl_GlobalInvocationID}
  count: {type: uvec3, expect: "uvec3(3, 2, 2)"}
  corner:
    type: uvec3
    ignore: i > 0u
    expect: uvec3($first, 5, 7)
kernel: |
  void main() {
      uint i = invocation_index();
      group[i] = corner[i] = gl_WorkGroupID;
      global[i] = gl_GlobalInvocationID;
      count[i] = gl_NumWorkGroups;
  }
