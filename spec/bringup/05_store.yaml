about: Adds one store of a constant, by one invocation.
buffers:
  word: {type: uint, expect: 0x12345678u}
kernel: |
  void main() { word[0] = 0x12345678u; }
