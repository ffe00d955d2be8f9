about: Of the invocations that race to claim a cell, just one finds it unclaimed.
matrix:
  claim:
    compare_swap: atomicCompSwap($cell, 0u, n + 1u) == 0u
    exchange: atomicExchange($cell, 1u) == 0u
    or: (atomicOr($cell, 4u) & 4u) == 0u
    max: atomicMax($cell, 9u) == 0u
  memory:
    buffer: {cell: "cells[n % 5u]", winners: 5u}
    shared: {cell: "tile[n % 5u]", winners: 5u * 8u}
local: 50
groups: 8
buffers:
  cells: {type: uint, count: 5, init: 0, ignore: true}
  won: {type: uint, expect: i < $winners, order: any}
kernel: |
  shared uint tile[5];

  void main() {
      uint n = gl_LocalInvocationIndex;
      if (n < 5u)
          tile[n] = 0u;
      barrier();
      won[invocation_index()] = uint($claim);
  }
