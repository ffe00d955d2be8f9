about: A store through one block is seen through another of its binding. Values go by their offsets.
shader: views.comp
matrix:
  optimize: [false, true]
optimize: $optimize
values: {scale: 0.5, step: 1}
buffers:
  words:
    binding: 0
    type: uint
    count: 16
    expect: floatBitsToUint(float(i / 2u) * 0.5) + 8u * (1u - i % 2u)
