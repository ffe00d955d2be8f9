about: A denormal that is only loaded, stored, chosen and cast keeps its bits, even where arithmetic flushes it.
matrix:
  type:
    float16_t: {bits: uint16_t, to_float: uint16BitsToHalf, to_bits: halfBitsToUint16}
    float: {bits: uint, to_float: uintBitsToFloat, to_bits: floatBitsToUint}
    double: {bits: uint64_t, to_float: uint64BitsToDouble, to_bits: doubleBitsToUint64}
local: 8
buffers:
  source: {type: $bits, init: i * 100u + 1u}
  result: {type: $bits, expect: "source[i < 4u ? 7u - i : i]"}
kernel: |
  shared $type tile[8];

  void main() {
      uint i = invocation_index();
      $type own = $to_float(source[i]);
      tile[i] = own;
      barrier();
      result[i] = $to_bits(i < 4u ? tile[7u - i] : own);
  }
