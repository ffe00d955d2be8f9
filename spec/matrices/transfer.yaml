about: A cooperative matrix is loaded and stored by rows or by columns, with gaps between them that stay as they were.
matrix:
  use:
    A: {type: float16_t, rows: M, columns: K}
    B: {type: float16_t, rows: K, columns: N}
    C: {type: float, rows: M, columns: N}
  direction:
    rows_to_columns: {from: BY_ROWS, to: BY_COLUMNS, lines: $columns, length: $rows}
    columns_to_rows: {from: BY_COLUMNS, to: BY_ROWS, lines: $rows, length: $columns}
  memory:
    buffer: {source: given}
    shared: {source: tile}
cooperative_matrix: {types: [float16_t, float16_t, float, float]}
requires: [device.subgroup_size > 0u, "max(shape.m, max(shape.n, shape.k)) <= 32u"]
# The group follows the usual size, so --subgroup-size must leave that alone.
subgroup_size: 0
local: device.subgroup_size
constants:
  M: {type: uint, value: shape.m}
  N: {type: uint, value: shape.n}
  K: {type: uint, value: shape.k}
buffers:
  given: {type: $type, count: 2048, init: i}
  turned:
    type: $type
    count: 48u * $lines
    written: i % 48u < $length
    expect: "given[32u + i % 48u * 64u + i / 48u]"
kernel: |
  #include "tiles.glsl"
  shared $type tile[2048];

  void main() {
      for (uint k = gl_LocalInvocationIndex; k < 2048u; k += gl_WorkGroupSize.x)
          tile[k] = given[k];
      barrier();
      $use($type) matrix;
      coopMatLoad(matrix, $source, 32, 64, $from);
      coopMatStore(matrix, turned, 0, 48, $to);
  }
