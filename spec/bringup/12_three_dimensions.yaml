about: Adds the y and z axes.
local: [4, 3, 2]
groups: [2, 3, 5]
buffers:
  indices: {type: uint, expect: i}
kernel: |
  void main() { indices[invocation_index()] = invocation_index(); }
