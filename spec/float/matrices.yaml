about: A matrix operation pairs the right rows and columns; small whole numbers make it exact.
matrix:
  operation:
    matrix_vector: {result: "${p}vec$rows", value: "a[i] * b[i][0]"}
    vector_matrix: {result: "${p}vec$columns", value: "a[i][1] * a[i]"}
    matrix_matrix: {result: "${p}mat$rows", value: "a[i] * b[i]"}
    matrix_scalar: {result: $left, value: "a[i] * b[i][1].x"}
    outer_product: {result: $left, value: "outerProduct(a[i][0], b[i][1])"}
    transpose: {result: $right, value: "transpose(a[i])"}
    by_component: {result: $left, value: "matrixCompMult(a[i], a[i ^ 1u]) - a[i] + -a[i ^ 2u]"}
  shape:
    mat2: {p: "", columns: 2, rows: 2, left: mat2, right: mat2}
    mat4: {p: "", columns: 4, rows: 4, left: mat4, right: mat4}
    mat2x3: {p: "", columns: 2, rows: 3, left: mat2x3, right: mat3x2}
    f16mat4x2: {p: f16, columns: 4, rows: 2, left: f16mat4x2, right: f16mat2x4}
    dmat3: {p: d, columns: 3, rows: 3, left: dmat3, right: dmat3}
exclude: {shape: [mat2, f16mat4x2, dmat3], operation: [matrix_scalar, transpose, by_component]}
local: 16
buffers:
  a:
    type: $left
    init: $left(mat4(random(ivec4, 1u) >> 28, random(ivec4, 2u) >> 28, random(ivec4, 3u) >> 28, random(ivec4, 4u) >> 28))
  b:
    type: $right
    init: $right(mat4(random(ivec4, 5u) >> 28, random(ivec4, 6u) >> 28, random(ivec4, 7u) >> 28, random(ivec4, 8u) >> 28))
  product: {type: $result, expect: $value}
kernel: |
  void main() {
      uint i = invocation_index();
      product[i] = $value;
  }
