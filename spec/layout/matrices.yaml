about: A matrix's columns lie at its layout's stride, whether it is read or written whole, by column or by element.
matrix:
  type:
    mat2: {column: vec2, row: vec2, scalar: float, columns: 2u, rows: 2u}
    mat3: {column: vec3, row: vec3, scalar: float, columns: 3u, rows: 3u}
    mat4: {column: vec4, row: vec4, scalar: float, columns: 4u, rows: 4u}
    mat2x3: {column: vec3, row: vec2, scalar: float, columns: 2u, rows: 3u}
    mat4x2: {column: vec2, row: vec4, scalar: float, columns: 4u, rows: 2u}
    f16mat3: {column: f16vec3, row: f16vec3, scalar: float16_t, columns: 3u, rows: 3u}
    dmat2x3: {column: dvec3, row: dvec2, scalar: double, columns: 2u, rows: 3u}
  layout: [std430, std140, scalar, opencl]
exclude:
  - {type: [mat3, mat4, mat2x3, dmat2x3], layout: std140}
  - {type: [mat2, mat4, mat4x2], layout: scalar}
local: 12
buffers:
  source:
    type: $type
    layout: $layout
    init: outerProduct($column(vec4(1, 2, 4, 8)), $row(vec4(3, 5, 7, 11) * float(i + 1u)))
  vectors: {type: $column, expect: "source[i][i % $columns]"}
  scalars: {type: $scalar, expect: "source[i][i / 3u % $columns][i % $rows]"}
  copied: {type: $type, layout: $layout, expect: "source[11u - i]"}
kernel: |
  void main() {
      uint i = invocation_index();
      vectors[i] = source[i][i % $columns];
      scalars[i] = source[i][i / 3u % $columns][i % $rows];
      copied[i] = source[11u - i];
  }
