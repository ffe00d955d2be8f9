about: Macros, an include folder, constants by id and name, values by member, and two sets.
matrix:
  element: [float, int]
  check:
    stated: {key: expect, value: "float(100u + sum(k, i * 20u, i * 20u + 20u, k * k)) * 0.5"}
    reference: {key: reference, value: true}
shader: rows.comp
defines: {ELEMENT: $element}
include_dirs: include
constants: {0: 8, SQUARE: true}
values: {columns: 20, gain: [0, 0.5]}
groups: 3
buffers:
  Source: {count: 60, init: $element(i)}
  totals: {set: 2, binding: 3, count: 3, $key: $value}
