about: A launch keeps nothing of the shape of the one before it.
matrix:
  before:
    fewer_groups: {local: [4, 2], groups: 1, offset: 0, start: 0}
    more_groups: {local: [4, 2], groups: [5, 4, 3], offset: 0, start: 0}
    turned_groups: {local: [4, 2], groups: [2, 3], offset: 0, start: 0}
    smaller_group: {local: 2, groups: [3, 2], offset: 0, start: 0}
    turned_group: {local: [2, 4], groups: [3, 2], offset: 0, start: 0}
    no_offset: {local: [4, 2], groups: [3, 2], offset: 0, start: [4, 1]}
    offset: {local: [4, 2], groups: [3, 2], offset: [1, 2, 3], start: 0}
    other_offset: {local: [4, 2], groups: [3, 2], offset: [1, 2, 3], start: [4, 1]}
values:
  last: {type: uint, value: 0}
types:
  Ids: {local: uvec3, group: uvec3, count: uvec3}
buffers:
  ids: {type: Ids, expect: "Ids(gl_LocalInvocationID, gl_WorkGroupID, gl_NumWorkGroups)"}
kernel: |
  void main() {
      if (last != 0u)
          ids[invocation_index()] = Ids(gl_LocalInvocationID, gl_WorkGroupID, gl_NumWorkGroups);
  }
steps:
  - {local: $local, groups: $groups, offset: $offset}
  - {local: [4, 2], groups: [3, 2], offset: $start, values: {last: 1}}
