about: An integer dot product extends each vector by the sign that its opcode gives, and wraps or saturates.
matrix:
  signs:
    signed: {id: 4450, saturating_id: 4453, left: i, right: i, sum: int, least: -2147483648l, most: 2147483647l}
    unsigned: {id: 4451, saturating_id: 4454, left: u, right: u, sum: uint, least: 0l, most: 4294967295l}
    mixed: {id: 4452, saturating_id: 4455, left: i, right: u, sum: int, least: -2147483648l, most: 2147483647l}
  vector:
    8vec4: {length: 4, capability: 6017}
    8vec3: {length: 3, capability: 6016}
    16vec2: {length: 2, capability: 6016}
    32vec4: {length: 4, capability: 6016}
local: 64
groups: 5
buffers:
  a: {type: $left$vector, init: "i < 256u ? edge($left$vector, i) : random($left$vector, 1u)"}
  b: {type: $right$vector, init: "i < 256u ? edge($right$vector, i / 16u) : random($right$vector, 2u)"}
  addend: {type: $sum, init: "edge($sum, i / 3u)"}
  wrapped: {type: $sum, expect: "sum(k, 0, $length, $sum(a[i][k]) * $sum(b[i][k]))"}
  saturated:
    type: $sum
    # Only the last addition saturates. An overflow before it is undefined.
    ignore: "sum(k, 0, $length, abs(double(a[i][k]) * double(b[i][k]))) > double($most)"
    expect: "clamp(sum(k, 0, $length, int64_t(a[i][k]) * int64_t(b[i][k])) + int64_t(addend[i]), $least, $most)"
kernel: |
  #extension GL_EXT_spirv_intrinsics : require
  spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6019, $capability], id = $id)
  $sum product($left$vector a, $right$vector b);
  spirv_instruction(id = $saturating_id) $sum saturating($left$vector a, $right$vector b, $sum addend);

  void main() {
      uint i = invocation_index();
      wrapped[i] = product(a[i], b[i]);
      saturated[i] = saturating(a[i], b[i], addend[i]);
  }
