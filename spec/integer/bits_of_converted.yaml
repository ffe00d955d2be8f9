about: Bits are found in a number that was just a float, as in any other.
matrix:
  function: [findLSB, findMSB]
local: 64
buffers:
  number: {type: float, init: float(int(i) - 32)}
  result: {type: int, expect: "$function(int(i) - 32)"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $function(int(number[i]));
  }
