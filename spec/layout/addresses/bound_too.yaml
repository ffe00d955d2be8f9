about: The address of a bound range is that of its first element, so the two ways to it reach the same memory.
local: 64
values:
  start: {type: uint64_t, value: address.numbers}
buffers:
  numbers:
    type: uint
    count: 192
    range: {first: 64, count: 64}
    addressed: true
    init: i
    written: i - 64u < 64u
    expect: i * 3u + 1u
steps:
  - kernel: |
      void main() { numbers[invocation_index()] *= 3u; }
  - kernel: |
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference) buffer Words { uint at[]; };

      void main() { Words(start).at[invocation_index()] += 1u; }
