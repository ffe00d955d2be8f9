about: Adds a group of several invocations, each with its local id.
local: 4
buffers:
  ids: {type: uint, expect: i}
kernel: |
  void main() { ids[gl_LocalInvocationID.x] = gl_LocalInvocationID.x; }
