about: An array of buffers of different lengths is indexed by constants and by variables.
shader: array.comp
values: {count: 3}
buffers:
  first: {binding: 0, count: 4, init: i + 1u}
  second: {binding: 0, count: 9, init: i + 10u}
  third: {binding: 0, count: 6, init: i + 20u, expect: "i == 0u ? 30u : i + 20u"}
  sums: {count: 4, expect: (4u - i) * 10000u + (18u - i) * 100u + 25u - i}
