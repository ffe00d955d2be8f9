about: An invocation's loads and stores keep their order where two computed addresses may be the same.
matrix:
  sequence:
    read_after_write: {code: "at(p) = 1u; at(q) = 2u; r = at(p);", same: 2u, apart: 1u}
    write_after_read: {code: "r = at(p); at(q) = 2u; r += 10u * at(p);", same: 27u, apart: 77u}
    overwritten: {code: "at(p) = 1u; r = at(q); at(p) = 2u;", same: 1u, apart: 7u}
    in_loop: {code: "for (uint k = 0u; k < 3u; k++) at(p) += at(q); r = at(p);", same: 56u, apart: 28u}
  memory:
    buffer: "cells[4u * i + k]"
    shared: "tile[4u * i + k]"
    private: "own[k]"
local: 16
buffers:
  places: {type: uvec2, init: "uvec2(i % 4u, i / 4u)"}
  cells: {type: uint, count: 64, ignore: true}
  result: {type: uint, expect: "places[i].x == places[i].y ? $same : $apart"}
kernel: |
  #define at(k) $memory

  shared uint tile[64];

  void main() {
      uint i = invocation_index(), p = places[i].x, q = places[i].y, r, own[4];
      for (uint m = 0u; m < 4u; m++)
          at(m) = 7u;
      $code
      result[i] = r;
  }
