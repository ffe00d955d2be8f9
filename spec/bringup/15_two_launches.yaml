about: Adds a second launch, which reads what the first wrote.
local: 8
buffers:
  numbers: {type: uint, init: i, expect: 9u * i + 4u}
kernel: |
  void main() { numbers[gl_GlobalInvocationID.x] = 3u * numbers[gl_GlobalInvocationID.x] + 1u; }
steps: [{}, {}]
