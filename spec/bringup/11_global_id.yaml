about: Adds the global id, over several groups of several invocations.
local: 4
groups: 3
buffers:
  ids: {type: uint, expect: i}
kernel: |
  void main() { ids[gl_GlobalInvocationID.x] = gl_GlobalInvocationID.x; }
