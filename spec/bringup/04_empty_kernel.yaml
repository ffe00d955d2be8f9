about: Adds the compiler and a launch, of a kernel that must leave its buffer alone.
buffers:
  word: {type: uint, init: 0x12345678u, expect: 0x12345678u}
kernel: |
  void main() {}
