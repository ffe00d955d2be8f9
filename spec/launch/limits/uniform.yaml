about: A uniform buffer is read to its end, up to the size that the device reports or 64 KiB.
matrix:
  bytes: {16k: 16384u, limit: "min(device.max_uniform_bytes, 65536u)"}
local: 64
constants:
  last: {type: uint, value: $bytes / 16u - 1u}
buffers:
  table: {type: uvec4, kind: uniform, count: last + 1u, init: "random(uvec4, 1u)"}
  result: {type: uvec4, expect: "table[i * last / 63u] + table[last]"}
kernel: |
  void main() { result[invocation_index()] = table[invocation_index() * last / 63u] + table[last]; }
