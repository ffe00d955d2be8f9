about: Adds an atomic addition, to one word from every invocation.
local: 8
groups: 4
buffers:
  total: {type: uint, count: 1, init: 1000, expect: 1496}
kernel: |
  void main() { atomicAdd(total[0], gl_GlobalInvocationID.x); }
