matrix:
  rule: [std430, std140, scalar, opencl]
local: 3
types:
  Inner: {tag: uint8_t, point: i16vec3, tail: uint16_t}
  Outer: {turn: mat3, pairs: "Inner[2]", grid: "int[2][3]"}
values:
  given:
    type: Inner
    value: {tag: 9, point: [1, -2, 3], tail: 500}
buffers:
  source:
    type: Outer
    init:
      turn: mat3(1, 2, 3, 4, 5, 6, 7, 8, i)
      pairs: {tag: i + j, point: [j, i, 7], tail: 300u + j}
      grid: 10u * i + j
  copy:
    type: Outer
    layout: $rule
    expect:
      turn: transpose(source[i].turn)
      pairs: ["source[i].pairs[0]", given]
      grid: source[i].grid
kernel: |
  void main() {
      uint i = invocation_index();
      copy[i] = source[i];
      copy[i].turn = transpose(copy[i].turn);
      copy[i].pairs[1] = given;
  }
