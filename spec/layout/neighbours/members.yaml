about: The small members of one struct are updated by different invocations, and none is lost.
matrix:
  layout: [std430, std140, scalar, opencl]
local: 32
groups: 2
types:
  Record: {a: uint8_t, b: int8_t, c: uint16_t, d: u8vec3}
buffers:
  records:
    type: Record
    count: 16
    layout: $layout
    init: {a: random(1u), b: random(2u), c: random(3u), d: "random(u8vec3, 4u)"}
    expect:
      a: records[i].a + 1
      b: records[i].b - 2
      c: records[i].c + 300
      d: records[i].d.zxy
kernel: |
  void main() {
      uint n = invocation_index() % 16u;
      switch (invocation_index() / 16u) {
      case 0u: records[n].a += uint8_t(1); break;
      case 1u: records[n].b -= int8_t(2); break;
      case 2u: records[n].c += 300us; break;
      default: records[n].d = records[n].d.zxy;
      }
  }
