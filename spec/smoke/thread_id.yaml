about: Every invocation writes its own id, through each kind of memory and of launch.
tags: [smoke]
matrix:
  memory: [mapped, staged]
  launch: [blocking, queued]
launch: $launch
local: 64
buffers:
  ids: {type: uint, memory: $memory, expect: i}
kernel: |
  void main() { ids[gl_LocalInvocationID.x] = gl_LocalInvocationID.x; }
