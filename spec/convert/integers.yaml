about: A narrowed integer keeps its low bits, and a widened one is extended by the sign of its source.
matrix:
  from: {int8: i8vec, uint8: u8vec, int16: i16vec, uint16: u16vec, int: ivec, uint: uvec, int64: i64vec, uint64: u64vec}
  to:
    int8: {scalar: int8_t, vector: i8vec}
    uint16: {scalar: uint16_t, vector: u16vec}
    int: {scalar: int, vector: ivec}
    uint: {scalar: uint, vector: uvec}
    int64: {scalar: int64_t, vector: i64vec}
    uint64: {scalar: uint64_t, vector: u64vec}
exclude:
  - {from: [int8, uint8], to: int8}
  - {from: [int16, uint16], to: uint16}
  - {from: [int64, uint64], to: [int64, uint64]}
  - {from: [int8, uint16, int, uint64], to: [int, uint64]}
  - {from: [uint8, int16, uint, int64], to: [uint, int64]}
local: 48
buffers:
  a: {type: "${from}4", init: "i < 16u ? edge(${from}4, i) : random(${from}4, 1u)"}
  result: {type: "${vector}4", expect: "${vector}4(a[i])"}
  # Where a value is never stored, a driver may forget to narrow it.
  there_and_back: {type: "${from}4", expect: "${from}4(${vector}4(a[i]))"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = ${vector}4($scalar(a[i].x), ${vector}3(a[i].yzw));
      there_and_back[i] = ${from}4(${vector}4(a[i]));
  }
