about: Launches of one kernel each run once, in order, with the values that were set for them.
matrix:
  launch: [blocking, queued]
launch: $launch
local: 8
groups: 2
values:
  digit: {type: uint, value: 1}
  base: {type: uvec3, value: [0, 0, 10]}
buffers:
  numbers: {type: uint, init: i, expect: (i * 1000000u + 122314u) * 2u + 1u}
kernel: |
  void main() { numbers[invocation_index()] = numbers[invocation_index()] * base.z + digit; }
steps:
  - {}
  - values: {digit: 2}
  - values: {digit: 2}
  - values: {digit: 3}
  - {}
  - values: {digit: 4}
  - values: {base: [0, 0, 2]}
