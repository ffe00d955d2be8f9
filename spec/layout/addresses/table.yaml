about: Each invocation follows an address of its own, which a buffer holds as a number or as two words.
matrix:
  form:
    number: {type: uint64_t, convert: uint64_t}
    words: {type: uvec2, convert: unpack32}
  kind: [storage, uniform]
local: 32
groups: 2
buffers:
  left: {type: uint, addressed: true, init: random(1u)}
  right: {type: uint, addressed: true, init: random(2u)}
  table: {type: $type, kind: $kind, init: "$convert((i % 3u == 0u ? address.left : address.right) + i * 37u % 64u * 4u)"}
  loaded: {type: uint, expect: "i % 3u == 0u ? left[i * 37u % 64u] : right[i * 37u % 64u]"}
kernel: |
  #extension GL_EXT_buffer_reference : require
  #extension GL_EXT_buffer_reference_uvec2 : require
  layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };

  void main() { loaded[invocation_index()] = Word(table[invocation_index()]).value; }
