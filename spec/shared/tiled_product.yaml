about: A matrix product gathered through shared tiles, with the edges guarded, is right.
matrix:
  tile: [3, 8, 16]
local: [$tile, $tile]
groups: [(19 + $tile) / $tile, (19 + $tile) / $tile]
buffers:
  a: {type: int, count: 400, init: "random(int, 1u) >> 20"}
  b: {type: int, count: 400, init: "random(int, 2u) >> 20"}
  product: {type: int, count: 400, expect: "sum(k, 0u, 20u, a[i / 20u * 20u + k] * b[k * 20u + i % 20u])"}
kernel: |
  shared int left[$tile][$tile], right[$tile][$tile + 1];

  void main() {
      uvec2 at = gl_GlobalInvocationID.xy, own = gl_LocalInvocationID.xy;
      int sum = 0;
      for (uint start = 0u; start < 20u; start += $tile) {
          left[own.y][own.x] = at.y < 20u && start + own.x < 20u ? a[at.y * 20u + start + own.x] : 0;
          right[own.x][own.y] = at.x < 20u && start + own.y < 20u ? b[(start + own.y) * 20u + at.x] : 0;
          barrier();
          for (uint k = 0u; k < $tile; k++)
              sum += left[own.y][k] * right[own.x][k];
          barrier();
      }
      if (at.x < 20u && at.y < 20u)
          product[at.y * 20u + at.x] = sum;
  }
