about: Each shape of block takes its type, count, layout and kind from the shader.
shader: blocks.comp
values: {extra: {key: 0, place: [0, 100, 0]}, turn: [[1, 2], [3, 4]], 2: [0, 1000]}
buffers:
  settings: {init: {weights: float(j + 1u), shift: 1}}
  pairs: {init: {key: i, place: "vec3(0, 0, i)"}}
  queue:
    count: 4
    init: {taken: 1}
    expect: {taken: 5, items: "vec2(106, 108) + float(j)"}
  total: {init: 0, expect: 4012}
