about: Values that fill the space that most devices have for them arrive to the last word.
matrix:
  bytes:
    128: {count: 1, rest: "first * 17.0"}
    256: {count: 3, rest: "first * 17.0, first * 19.0, -first"}
groups: 4 * $count
values:
  first: {type: mat4, value: "mat4(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16)"}
  rest: {type: "mat4[$count]", value: "mat4[]($rest)"}
buffers:
  result: {type: vec4, expect: "first[i % 4u] + rest[i / 4u][i % 4u]"}
kernel: |
  void main() {
      uint i = gl_WorkGroupID.x;
      result[i] = first[i % 4u] + rest[i / 4u][i % 4u];
  }
