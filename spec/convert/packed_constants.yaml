about: A compiler that packs or unpacks a constant gets what the device would.
matrix:
  function:
    packSnorm4x8: {T: uint, call: "packSnorm4x8(vec4(1, -1, 0, 1))"}
    packSnorm2x16: {T: uint, call: "packSnorm2x16(vec2(-1, 1))"}
    packUnorm4x8: {T: uint, call: "packUnorm4x8(vec4(1, -1, 0, 1))"}
    packUnorm2x16: {T: uint, call: "packUnorm2x16(vec2(-1, 1))"}
    packHalf2x16: {T: uint, call: "packHalf2x16(vec2(-1, 0.25))"}
    unpackHalf2x16: {T: vec2, call: unpackHalf2x16(0x0c00bc00u)}
local: 4
buffers:
  result: {type: $T, expect: "$call"}
kernel: |
  void main() {
      result[invocation_index()] = $call;
  }
