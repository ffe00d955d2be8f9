about: A global id converts to another type as a 32-bit unsigned number does.
matrix:
  to:
    float: {type: float, value: float(gl_GlobalInvocationID.x)}
    uint8: {type: uint, value: uint(uint8_t(gl_GlobalInvocationID.x))}
    int16: {type: int, value: int(int16_t(gl_GlobalInvocationID.x))}
    uint64: {type: uint64_t, value: uint64_t(gl_GlobalInvocationID.x) * 0x10001ul}
    uint64_after_wrap: {type: uint64_t, value: uint64_t(gl_GlobalInvocationID.x * 0x10001u)}
local: 100
groups: 3
offset: 654
buffers:
  results: {type: $type, expect: $value}
kernel: |
  void main() { results[invocation_index()] = $value; }
