about: The far end of a large storage buffer is reached, up to the size that the device reports or 128 MiB.
matrix:
  bytes:
    over_16m: 0x1000400u
    limit: min(min(device.max_storage_bytes, device.max_allocation_bytes - 0x10000u), 0x8000000u)
local: 64
constants:
  last: {type: uint, value: ($bytes) / 16u - 1u}
buffers:
  large:
    type: uvec4
    count: last + 1u
    range: {first: 0, count: last + 1u}
    written: i > last - 64u
    expect: uvec4(last - i)
  length: {type: uint, expect: last + 1u}
kernel: |
  void main() {
      uint i = invocation_index();
      large[last - i] = uvec4(i);
      length[i] = large.length();
  }
