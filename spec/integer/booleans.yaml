about: A logical operation on scalars has its whole truth table.
matrix:
  operation: {and: "&&", or: "||", xor: ^^, equal: ==, not_equal: "!=", and_not: "&& !"}
local: 4
buffers:
  a: {type: uvec2, init: "uvec2(1, 2) & i"}
  result: {type: uint, expect: "bool(a[i].x) $operation bool(a[i].y)"}
kernel: |
  void main() {
      uint i = invocation_index();
      // With plain variables as operands, && and || are instructions rather than branches.
      bool p = bool(a[i].x), q = bool(a[i].y);
      result[i] = uint(p $operation q);
  }
