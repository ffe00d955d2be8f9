about: The address of a bound range is that of its first element, so the two ways to it reach the same memory.
local: 64
constants:
  FIRST: {type: uint, value: "max(device.storage_alignment / 4u, 64u)"}
values:
  start: {type: uint64_t, value: address.numbers}
buffers:
  numbers:
    type: uint
    count: FIRST + 128u
    range: {first: FIRST, count: 64}
    addressed: true
    init: i
    written: i - FIRST < 64u
    expect: i * 3u + 1u
steps:
  - kernel: |
      void main() { numbers[invocation_index()] *= 3u; }
  - kernel: |
      #extension GL_EXT_buffer_reference : require
      layout(buffer_reference) buffer Words { uint at[]; };

      void main() { Words(start).at[invocation_index()] += 1u; }
