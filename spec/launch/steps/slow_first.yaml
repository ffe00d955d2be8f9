about: A short launch waits for a long one before it, and so does the host.
matrix:
  memory: [mapped, staged]
launch: queued
local: 8
groups: 2
values:
  rounds: {type: uint, value: 6000}
buffers:
  state:
    type: uint
    memory: $memory
    init: i
    expect: fold(k, 0u, 6000u, x, fold(m, 0u, 6000u, y, i, y * y + m) + 1u, x * x + k)
kernel: |
  void main() {
      uint x = state[invocation_index()];
      for (uint k = 0u; k < rounds; k++)
          x = x * x + k;
      state[invocation_index()] = rounds == 0u ? x + 1u : x;
  }
steps: [{}, {values: {rounds: 0}}, {}]
