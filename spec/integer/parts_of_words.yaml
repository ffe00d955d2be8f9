about: Arithmetic on parts of a word, for which hardware has narrower instructions, loses no bit.
matrix:
  idiom:
    swap_bytes: a[i] << 24 | (a[i] & 0xff00u) << 8 | a[i] >> 8 & 0xff00u | a[i] >> 24
    join_halves: a[i] << 16 | b[i] >> 16
    product_16: (a[i] & 0xffffu) * (b[i] >> 16)
    product_24: (a[i] & 0xffffffu) * (b[i] & 0x1ffffffu)
    signed_bytes: uint((int(a[i] << 8) >> 24) * (int(b[i] << 16) >> 24))
    upper_product: uint(uint64_t(a[i]) * uint64_t(b[i]) >> 32)
    upper_mixed_product: uint(int64_t(int(a[i])) * int64_t(b[i]) >> 32)
    funnel: uint((uint64_t(a[i]) << 32 | uint64_t(b[i])) >> (a[i] & 31u))
local: 64
groups: 6
buffers:
  a: {type: uint, init: "i < 256u ? edge(uint, i) : random(1u)"}
  b: {type: uint, init: "i < 256u ? edge(uint, i / 16u) : random(2u)"}
  result: {type: uint, expect: $idiom}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $idiom;
  }
