about: OpenCL C takes its arguments by name, in any order, with local memory and a struct.
shader: reverse.cl
entry: reverse
defines: {WIDTH: 4}
include_dirs: [include]
types:
  Item: {flag: uint8_t, place: vec4}
values: {gain: [0, 3], shift: 1}
buffers:
  items: {init: {flag: 1, place: "vec4(0, 0, 0, i)"}}
  staged: {}
  out: {expect: float((8u - i) * 6u + 1u)}
