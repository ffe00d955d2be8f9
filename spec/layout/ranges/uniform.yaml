about: A uniform range bound at an offset is read from there.
matrix:
  start:
    least: max(device.uniform_alignment / 16u, 1u)
    odd_multiple: 3u * max(device.uniform_alignment / 16u, 1u)
    past_64k: 4096u + device.uniform_alignment
local: 7
buffers:
  table:
    type: uvec4
    kind: uniform
    count: $start + 10u
    range: {first: $start, count: 7}
    init: random(uvec4, 1u)
  result: {type: uvec4, expect: "table[$start + i]"}
kernel: |
  void main() { result[invocation_index()] = table[invocation_index()]; }
