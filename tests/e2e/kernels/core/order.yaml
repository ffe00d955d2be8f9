about: An expression keeps the value that it had when GLSL evaluated it.
local: 8
buffers:
  cells: {type: uvec4, init: 'uvec4(i, 10u, 20u, 30u)', expect: 'uvec4(i + 1u, 20u, 10u, 30u + i)'}
  seen:
    type: uint[6]
    expect: [[0, 7, 3, 21, 5, 40], [1, 7, 3, 21, 5, 40], [2, 7, 3, 21, 5, 40],
             [3, 7, 3, 21, 5, 40], [4, 7, 3, 21, 5, 40], [5, 7, 3, 21, 5, 40],
             [6, 7, 3, 21, 5, 40], [7, 7, 3, 21, 5, 40]]
kernel: |
  uint counter = 3u;
  uint next() { return counter++; }
  void swap(inout uint left, inout uint right) { uint kept = left; left = right; right = kept; }
  uint spoil(uint copy[2]) { copy[0] = 0u; return copy[1]; }

  void main() {
      uint i = invocation_index();
      uint k = 0u;
      seen[i][k++] = cells[i].x++;
      seen[i][k++] = next() + next();
      seen[i][k] = k + 1u;
      uint pair[2] = uint[](1u, 20u);
      seen[i][++k] = spoil(pair) + pair[0];
      seen[i][4] = counter;
      swap(cells[i].y, cells[i].z);
      uvec2 v = uvec2(4u, 0u);
      v = v.yx;
      seen[i][5] = 10u * v.y + v.x;
      cells[i][k] += i;
  }
