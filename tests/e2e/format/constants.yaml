matrix:
  specialize: [false, true]
constants:
  length: {type: uint, value: 5, specialize: $specialize}
  least: {type: int, value: -2147483648, specialize: $specialize}
  least64: {type: int64_t, value: -9223372036854775808, specialize: $specialize}
  small: {type: int8_t, value: -128, specialize: $specialize}
  tenth: {type: double, value: 0.1, specialize: $specialize}
  third: {type: float, value: 1.0 / 3.0, specialize: $specialize}
  flag: {type: bool, value: true, specialize: $specialize}
types:
  All: {a: uint, b: int, c: int64_t, d: int8_t, e: double, f: float, g: bool}
buffers:
  seen:
    type: All
    expect: [[5, -2147483648, -9223372036854775808, -128, 0.1, 0.333333333, true]]
kernel: |
  shared uint cells[length];

  void main() { seen[0] = All(cells.length(), least, least64, small, tenth, third, flag); }
