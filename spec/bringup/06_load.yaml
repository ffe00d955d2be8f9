about: Adds a load, from a second buffer.
buffers:
  source: {type: uint, init: 0x12345678u}
  target: {type: uint, expect: 0x12345678u}
kernel: |
  void main() { target[0] = source[0]; }
