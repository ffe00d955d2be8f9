about: A range bound at an offset is read and written from there, has its own length, and spares the rest of its buffer.
matrix:
  type:
    uint8_t: {bytes: 1u}
    uint: {bytes: 4u}
    ivec3: {bytes: 16u}
  start:
    zero: 0u
    least: max(device.storage_alignment / $bytes, 1u)
    odd_multiple: 3u * max(device.storage_alignment / $bytes, 1u)
    past_64k: 65536u + device.storage_alignment
  memory: [mapped, staged]
exclude: {memory: staged, start: [zero, least]}
local: 12
buffers:
  source:
    type: $type
    count: $start + 20u
    memory: $memory
    range: {first: $start, count: 16}
    init: random($type, 1u)
  target:
    type: $type
    count: $start + 20u
    memory: $memory
    range: {first: $start, count: 12}
    written: i >= $start && i < $start + 12u
    expect: source[i + 4u]
  lengths: {type: ivec2, expect: "ivec2(16, 12)"}
kernel: |
  void main() {
      uint i = invocation_index();
      target[i] = source[i + 4u];
      lengths[i] = ivec2(source.length(), target.length());
  }
