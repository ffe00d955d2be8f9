about: A store at an address that all invocations agree on takes the value of the one that makes it, and none if none does.
matrix:
  memory:
    buffer: "cells[k]"
    shared: "tile[k]"
local: 20
buffers:
  # No invocation is number 99.
  writers: {type: uint, count: 6, init: [0, 1, 7, 99, 8, 19]}
  cells: {type: uint, count: 6, init: 5, expect: "writers[i] < 20u ? 100u + writers[i] : 5u"}
kernel: |
  shared uint tile[6];

  void main() {
      uint i = invocation_index();
      if (i < 6u)
          tile[i] = 5u;
      barrier();
      for (uint k = 0u; k < 6u; k++) {
          if (i == writers[k])
              $memory = 100u + i;
      }
      barrier();
      if (i < 6u && tile[i] != 5u)
          cells[i] = tile[i];
  }
