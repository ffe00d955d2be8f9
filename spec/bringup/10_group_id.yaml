about: Adds several groups, each with its id.
groups: 3
buffers:
  ids: {type: uint, expect: i}
kernel: |
  void main() { ids[gl_WorkGroupID.x] = gl_WorkGroupID.x; }
