about: A bit field is extracted and inserted at every offset and width, the empty and the whole one too.
matrix:
  type: {int: ivec4, uint: uvec4}
  field:
    every: {place: "fields[i].x, fields[i].y"}
    byte: {place: "8, 8"}
    top: {place: "27, 5"}
    whole: {place: "0, 32"}
    empty: {place: "32, 0"}
local: 33
groups: 33
buffers:
  a: {type: $type, init: "random($type, 1u)"}
  b: {type: $type, init: "random($type, 2u)"}
  fields: {type: ivec2, init: "ivec2(i / 33u, i % 33u % (33u - i / 33u))"}
  extracted: {type: $type, expect: "bitfieldExtract(a[i], $place)"}
  inserted: {type: $type, expect: "bitfieldInsert(a[i], b[i], $place)"}
kernel: |
  void main() {
      uint i = invocation_index();
      extracted[i] = $type(bitfieldExtract(a[i].x, $place), bitfieldExtract(a[i].yzw, $place));
      inserted[i].x = bitfieldInsert(a[i].x, b[i].x, $place);
      inserted[i].yzw = bitfieldInsert(a[i].yzw, b[i].yzw, $place);
  }
