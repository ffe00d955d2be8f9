about: Invocations of many groups that add 1 to one float each get another old value.
matrix:
  type: [float, double]
local: 64
groups: 16
buffers:
  counter: {type: $type, count: 1, init: 0, expect: $type(invocations)}
  tickets: {type: $type, order: any, expect: $type(i)}
kernel: |
  #extension GL_EXT_shader_atomic_float : require

  void main() { tickets[invocation_index()] = atomicAdd(counter[0], $type(1)); }
