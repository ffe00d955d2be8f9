about: Adds a value given with the launch, as a push constant or a kernel argument.
values:
  given: {type: uint, value: 0x12345678}
buffers:
  word: {type: uint, expect: given}
kernel: |
  void main() { word[0] = given; }
