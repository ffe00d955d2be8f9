about: Arrays, structs, matrices and swizzles are chosen, compared, returned and passed by reference.
local: 6
types:
  Cell: {at: ivec3, trail: 'int[5]'}
  Seen: {old: int, swizzled: int, same: int, chosen: int, column: ivec2, grid: int}
values:
  turn: {type: mat2, value: [[1, 2], [3, 4]]}
  narrow: {type: i8vec3, value: [-1, 2, -3]}
buffers:
  cells:
    type: Cell
    qualifiers: [volatile]
    init: {at: 'ivec3(i, 1, 2)', trail: j}
    expect: {at: 'i % 2u == 0u ? ivec3(i, 1, 2) : ivec3(7)', trail: 'i % 2u == 0u ? j : 4u - j'}
  seen:
    type: Seen
    expect:
      old: 2
      swizzled: ivec3(12, 1, 20u + i)[i % 3u]
      same: 3
      chosen: '(i < 2u ? 6 : 7) + int(narrow[i % 3u])'
      column: ivec2(turn[i / 3u] * 2.0) + ivec2(0, i % 2u == i / 3u)
      grid: min(i + 1u, 5u)
kernel: |
  int[5] reversed(int given[5]) {
      int result[5];
      for (int k = 0; k < given.length(); k++)
          result[k] = given[4 - k];
      return result;
  }

  void bump(inout ivec2 pair, out int old) { old = pair.x; pair += ivec2(10, 20); }

  int either(bool first) {
      if (first)
          return 1;
      else
          return 2;
  }

  int endless(int64_t key) {
      for (;;) {
          switch (int(key)) {
          case -2: return 5;
          default: key--;
          }
      }
  }

  void main() {
      uint i = invocation_index();
      Cell kept = cells[i];
      Cell other = Cell(ivec3(7), reversed(kept.trail));
      cells[i] = i % 2u == 0u ? kept : other;
      ivec3 v = kept.at;
      bump(v.zx, seen[i].old);
      seen[i].swizzled = v.zyx[i % 3u];
      seen[i].same = int(reversed(other.trail) == kept.trail) + 2 * int(kept != other);
      seen[i].chosen = either(i < 2u) + endless(int64_t(i)) + narrow[uint8_t(i % 3u)];
      mat2 m = turn * mat2(2.0);
      m[i % 2u][1]++;
      seen[i].column = ivec2(m[i / 3u]);
      seen[i].grid = int[2][3](int[](1, 2, 3), int[](4, 5, int(i)))[i / 3u][i % 3u];
  }
