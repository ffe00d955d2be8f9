about: An array of arrays has both its strides, whether it is indexed or copied a row at a time.
matrix:
  type: [uint8_t, i16vec3, float, ivec3]
  layout: [std430, std140, scalar, opencl]
exclude: {type: [uint8_t, float], layout: scalar}
local: 5
groups: 2
buffers:
  rows: {type: "$type[3]", layout: $layout, init: "random($type, j)"}
  picked: {type: $type, expect: "rows[i][i % 3u]"}
  copied: {type: "$type[3]", layout: $layout, expect: "rows[9u - i][j]"}
kernel: |
  void main() {
      uint i = invocation_index();
      picked[i] = rows[i][i % 3u];
      copied[i] = rows[9u - i];
  }
