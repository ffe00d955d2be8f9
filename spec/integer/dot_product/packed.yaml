about: A dot product of two words takes each as four bytes, and needs no 8-bit type.
matrix:
  signs:
    signed: {id: 4450, saturating_id: 4453, left: int, right: int, least: -2147483648l, most: 2147483647l}
    unsigned: {id: 4451, saturating_id: 4454, left: uint, right: uint, least: 0l, most: 4294967295l}
    mixed: {id: 4452, saturating_id: 4455, left: int, right: uint, least: -2147483648l, most: 2147483647l}
local: 64
groups: 5
buffers:
  a: {type: $left, init: "i < 256u ? edge($left, i) : random($left, 1u)"}
  b: {type: $right, init: "i < 256u ? edge($right, i / 16u) : random($right, 2u)"}
  addend: {type: $left, init: "edge($left, i / 3u)"}
  plain:
    type: $left
    expect: "sum(k, 0, 4, bitfieldExtract(a[i], 8 * k, 8) * $left(bitfieldExtract(b[i], 8 * k, 8)))"
  saturated:
    type: $left
    expect: "clamp(sum(k, 0, 4, int64_t(bitfieldExtract(a[i], 8 * k, 8)) * int64_t(bitfieldExtract(b[i], 8 * k, 8))) + int64_t(addend[i]), $least, $most)"
kernel: |
  #extension GL_EXT_spirv_intrinsics : require
  spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6019, 6018], id = $id)
  $left product($left a, $right b, spirv_literal int format);
  spirv_instruction(id = $saturating_id) $left saturating($left a, $right b, $left addend, spirv_literal int format);

  void main() {
      uint i = invocation_index();
      plain[i] = product(a[i], b[i], 0);
      saturated[i] = saturating(a[i], b[i], addend[i], 0);
  }
