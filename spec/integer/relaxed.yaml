about: A mediump result is right within 16 bits, and costs the highp arithmetic around it no precision.
local: 32
buffers:
  a: {type: ivec2, init: "random(ivec2, 1u) >> 24"}
  wide: {type: int, init: "random(int, 2u)"}
  result: {type: ivec2, expect: "ivec2(a[i].x * a[i].y, wide[i] * (a[i].x - a[i].y))"}
kernel: |
  precision highp int;

  void main() {
      uint i = invocation_index();
      mediump int x = a[i].x, y = a[i].y;
      highp int large = wide[i];
      result[i].x = x * y;
      result[i].y = large * (x - y);
  }
