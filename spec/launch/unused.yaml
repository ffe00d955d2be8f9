about: A buffer or value that the kernel never uses moves none of the others.
matrix:
  used:
    first: {buffer: a, value: x}
    middle: {buffer: b, value: y}
    last: {buffer: c, value: z}
local: 4
values:
  x: {type: uint, value: 100}
  y: {type: uint, value: 200}
  z: {type: uint, value: 300}
buffers:
  a: {type: uint, init: random(1u)}
  b: {type: uint, kind: uniform, init: random(2u)}
  result: {type: uint, expect: "$buffer[i] + $value"}
  c: {type: uint, init: random(3u)}
kernel: |
  void main() { result[invocation_index()] = $buffer[invocation_index()] + $value; }
