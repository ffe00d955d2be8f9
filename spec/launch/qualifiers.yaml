about: A buffer's qualifiers change nothing of what is read and written.
matrix:
  qualifiers:
    one_way: {in: [readonly], out: [writeonly]}
    restrict: {in: [restrict, readonly], out: [restrict]}
    coherent: {in: [coherent], out: [coherent]}
    volatile: {in: [volatile], out: [volatile]}
  type: [ivec3, uint16_t]
local: 19
groups: 2
buffers:
  source: {type: $type, qualifiers: $in, init: "random($type, 1u)"}
  target: {type: $type, qualifiers: $out, expect: "source[i] + source[i / 19u]"}
kernel: |
  void main() { target[invocation_index()] = source[invocation_index()] + source[gl_WorkGroupID.x]; }
