about: A number that was just widened to 64 bits compares with a constant as it did before.
matrix:
  relation:
    less: {sign: "<"}
    less_equal: {sign: "<="}
    greater: {sign: ">"}
    greater_equal: {sign: ">="}
local: 16
buffers:
  result: {type: uint, expect: "uint(3 $sign int(i) - 8)"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = uint(int64_t(3) $sign int64_t(int(i) - 8));
  }
