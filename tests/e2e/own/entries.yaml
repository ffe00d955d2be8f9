about: Each step runs another entry point of one module, and one takes its local size from a constant.
shader: entries.spvasm
constants: {3: 4}
buffers:
  filled: {binding: 0, expect: i}
  copied: {set: 1, binding: 0, expect: i + 4u}
steps:
  - entry: fill
  - entry: copy
