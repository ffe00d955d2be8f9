about: The bits of a float that was just computed are an atomic's operand like any other.
matrix:
  operation:
    and: {name: And, sign: "&"}
    add: {name: Add, sign: "+"}
groups: 4
buffers:
  cells: {type: uint, init: 0x7f0f0f0fu, expect: "0x7f0f0f0fu $sign floatBitsToUint(float(i + 1u))"}
kernel: |
  void main() {
      atomic$name(cells[gl_WorkGroupID.x], floatBitsToUint(float(gl_WorkGroupID.x + 1u)));
  }
