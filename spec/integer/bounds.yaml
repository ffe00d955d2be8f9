about: The least, the greatest and the clamped value heed the sign and the whole width.
matrix:
  type: {int8: i8vec4, uint8: u8vec4, int16: i16vec4, uint16: u16vec4, int: ivec4, uint: uvec4, int64: i64vec4, uint64: u64vec4}
local: 64
groups: 6
buffers:
  a: {type: $type, init: "i < 256u ? edge($type, i) : random($type, 1u)"}
  b: {type: $type, init: "i < 256u ? edge($type, i / 16u) : random($type, 2u)"}
  high: {type: $type, init: "max(b[i], random($type, 3u))"}
  least: {type: $type, expect: "min(a[i], b[i])"}
  greatest: {type: $type, expect: "max(a[i], b[i])"}
  clamped: {type: $type, expect: "clamp(a[i], b[i], high[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      least[i] = $type(min(a[i].x, b[i].x), min(a[i].yzw, b[i].yzw));
      greatest[i] = $type(max(a[i].x, b[i].x), max(a[i].yzw, b[i].yzw));
      clamped[i] = $type(clamp(a[i].x, b[i].x, high[i].x), clamp(a[i].yzw, b[i].yzw, high[i].yzw));
  }
