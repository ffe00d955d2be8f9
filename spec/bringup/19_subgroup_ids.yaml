about: Adds subgroups, in which each invocation has a lane of its own.
local: 32
buffers:
  lanes: {type: uint, expect: gl_SubgroupInvocationID}
kernel: |
  void main() { lanes[gl_GlobalInvocationID.x] = gl_SubgroupInvocationID; }
