about: The length of a buffer's array is its bound bytes over its stride.
matrix:
  element:
    uint8: {type: uint8_t, layout: std430}
    uint16: {type: uint16_t, layout: std430}
    uint: {type: uint, layout: std430}
    uint_std140: {type: uint, layout: std140}
    ivec3: {type: ivec3, layout: std430}
    ivec3_scalar: {type: ivec3, layout: scalar}
    struct: {type: Record, layout: std430}
    struct_opencl: {type: Record, layout: opencl}
  count: [1, 1027]
types:
  Record: {a: ivec3, b: int, c: "uint[5]"}
buffers:
  other: {type: uint, count: 5, init: i}
  measured: {type: $type, layout: $layout, count: $count}
  result: {type: ivec2, expect: "ivec2($count, 5)"}
kernel: |
  void main() { result[0] = ivec2(measured.length(), other.length()); }
