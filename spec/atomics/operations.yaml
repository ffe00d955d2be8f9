about: An atomic operation returns the old value and leaves the new one, for every pair of edge values.
matrix:
  operation:
    add: {call: "atomicAdd($cell, b[i])", new: "a[i] + b[i]"}
    min: {call: "atomicMin($cell, b[i])", new: "min(a[i], b[i])"}
    max: {call: "atomicMax($cell, b[i])", new: "max(a[i], b[i])"}
    and: {call: "atomicAnd($cell, b[i])", new: "a[i] & b[i]"}
    or: {call: "atomicOr($cell, b[i])", new: "a[i] | b[i]"}
    xor: {call: "atomicXor($cell, b[i])", new: "a[i] ^ b[i]"}
    exchange: {call: "atomicExchange($cell, b[i])", new: "b[i]"}
    compare_swap: {call: "atomicCompSwap($cell, b[i], $type(77))", new: "a[i] == b[i] ? $type(77) : a[i]"}
  type: [int, uint, int64_t, uint64_t]
  memory:
    buffer: {cell: "cells[i]"}
    shared: {cell: "tile[gl_LocalInvocationIndex]"}
exclude: {operation: [add, and, or, xor, exchange, compare_swap], type: [int, uint64_t]}
local: 64
groups: 5
buffers:
  a: {type: $type, init: "i < 256u ? edge($type, i) : random($type, 1u)"}
  # The last ones differ from a in a single bit.
  b: {type: $type, init: "i < 256u ? edge($type, i / 16u) : a[i] ^ $type(1ul << i % 64u)"}
  cells: {type: $type, expect: $new}
  returned: {type: $type, expect: "a[i]"}
kernel: |
  shared $type tile[64];

  void main() {
      uint i = invocation_index();
      $cell = a[i];
      returned[i] = $call;
      cells[i] = $cell;
  }
