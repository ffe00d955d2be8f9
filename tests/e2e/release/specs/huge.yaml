about: No device has groups this large.
local: 1000000
buffers:
  ids: {type: uint, expect: i}
kernel: |
  void main() { ids[invocation_index()] = invocation_index(); }
