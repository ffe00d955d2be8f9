about: Carries, borrows and the upper halves of products are right for every pair of edge values.
matrix:
  function:
    uaddCarry: {vector: uvec4, scalar: uint, call: "low = uaddCarry(x, y, high)", low: uaddCarry, high: uaddCarryOut}
    usubBorrow: {vector: uvec4, scalar: uint, call: "low = usubBorrow(x, y, high)", low: usubBorrow, high: usubBorrowOut}
    umulExtended: {vector: uvec4, scalar: uint, call: "umulExtended(x, y, high, low)", low: umulExtendedLow, high: umulExtendedHigh}
    imulExtended: {vector: ivec4, scalar: int, call: "imulExtended(x, y, high, low)", low: imulExtendedLow, high: imulExtendedHigh}
  width: {x1: $scalar, x4: $vector}
local: 64
groups: 6
buffers:
  a: {type: $width, init: "i < 256u ? edge($width, i) : random($width, 1u)"}
  b: {type: $width, init: "i < 256u ? edge($width, i / 16u) : random($width, 2u)"}
  lows: {type: $width, expect: "$low(a[i], b[i])"}
  highs: {type: $width, expect: "$high(a[i], b[i])"}
kernel: |
  void main() {
      uint i = invocation_index();
      $width x = a[i], y = b[i], low, high;
      $call;
      lows[i] = low;
      highs[i] = high;
  }
