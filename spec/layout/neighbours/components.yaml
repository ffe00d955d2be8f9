about: Each component of a vector is stored by another invocation, and none is lost.
matrix:
  vector:
    u8vec4: {scalar: uint8_t, n: 4u}
    u16vec3: {scalar: uint16_t, n: 3u}
    uvec2: {scalar: uint, n: 2u}
    ivec3: {scalar: int, n: 3u}
    i64vec4: {scalar: int64_t, n: 4u}
  memory:
    buffer: {place: result, finish: ""}
    shared: {place: tile, finish: "barrier(); if (i < 8u) result[i] = tile[i];"}
local: 8u * $n
buffers:
  parts: {type: $scalar, init: i % $n * 37u + i / $n + 1u}
  result:
    type: $vector
    count: 8
    expect: $vector(ivec4(0, 1, 2, 3)) * $scalar(37) + $scalar(i + 1u)
kernel: |
  shared $vector tile[8];

  void main() {
      uint i = invocation_index();
      $place[i / $n][i % $n] = parts[i];
      $finish
  }
