about: An atomic operation on a float returns the old value and leaves the new one.
matrix:
  operation:
    add: {call: "atomicAdd($cell, b[i])", new: "a[i] + b[i]"}
    min: {call: "atomicMin($cell, b[i])", new: "min(a[i], b[i])"}
    max: {call: "atomicMax($cell, b[i])", new: "max(a[i], b[i])"}
    exchange: {call: "atomicExchange($cell, b[i])", new: "b[i]"}
  type: [float16_t, float, double]
  memory:
    buffer: {cell: "cells[i]"}
    shared: {cell: "tile[gl_LocalInvocationIndex]"}
local: 64
groups: 2
buffers:
  # Eighths of both signs, whose sums are exact. Two negative floats compare the other way as integers.
  a: {type: $type, init: $type(int(random(1u) % 801u) - 400) * $type(0.125)}
  b: {type: $type, init: $type(int(random(2u) % 801u) - 400) * $type(0.125)}
  cells: {type: $type, expect: $new}
  returned: {type: $type, expect: "a[i]"}
kernel: |
  #extension GL_EXT_shader_atomic_float : require
  #extension GL_EXT_shader_atomic_float2 : require
  shared $type tile[64];

  void main() {
      uint i = invocation_index();
      $cell = a[i];
      returned[i] = $call;
      cells[i] = $cell;
  }
