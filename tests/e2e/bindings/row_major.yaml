about: A row-major matrix is read and written whole, by column and by element, across three sets.
shader: row_major.comp
buffers:
  source: {set: 1, binding: 0, type: float, count: 24, init: float(i)}
  target:
    set: 0
    binding: 0
    type: vec3
    count: 8
    expect: float(i / 2u * 6u + i % 2u) + vec3(0, 2, 4)
  picked:
    count: 4
    expect: float(6u * i + 2u + i % 2u + 1000u * (6u * i + 2u * (i % 3u) + 1u))
