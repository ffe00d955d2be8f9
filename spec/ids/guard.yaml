about: Invocations past the edge of a problem that does not fill its groups write nothing.
matrix:
  shape:
    row: {local: 64, groups: 3, extent: [131, 1, 1]}
    first_only: {local: 64, groups: 2, extent: [1, 1, 1]}
    tile: {local: [8, 8], groups: [3, 2], extent: [17, 15, 1]}
    block: {local: [4, 4, 4], groups: [2, 2, 2], extent: [7, 5, 6]}
local: $local
groups: $groups
values:
  extent: {type: uvec3, value: $extent}
buffers:
  indices: {type: uint, written: "all(lessThan(gl_GlobalInvocationID, extent))", expect: i}
kernel: |
  void main() {
      if (any(greaterThanEqual(gl_GlobalInvocationID, extent)))
          return;
      indices[invocation_index()] = invocation_index();
  }
