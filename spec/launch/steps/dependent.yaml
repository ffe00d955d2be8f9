about: A launch sees all that the one before wrote, in any group, and overwrites nothing that it still reads.
matrix:
  launch: [blocking, queued]
  memory: [mapped, staged]
launch: $launch
local: 64
groups: 64
buffers:
  a: {type: uint, memory: $memory, init: random(1u), expect: "(a[i] * 3u + 1u) * 5u"}
  b: {type: uint, memory: $memory, expect: "(a[4095u - i] * 3u + 1u) * 5u ^ 7u"}
steps:
  - kernel: |
      void main() { b[invocation_index()] = a[4095u - invocation_index()] * 3u + 1u; }
  - kernel: |
      void main() { a[invocation_index()] = b[4095u - invocation_index()] * 5u; }
  - kernel: |
      void main() { b[invocation_index()] = a[4095u - invocation_index()] ^ 7u; }
