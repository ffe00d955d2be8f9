about: Functions with an output parameter give both results, also straight into a buffer.
local: 32
types:
  Words: {sum: uvec2, carry: uvec2, difference: uint, borrow: uint, high: uint, low: uint,
          signed_high: ivec2, signed_low: ivec2}
  Parts: {fraction: vec2, whole: vec2, significand: vec2, exponent: ivec2}
buffers:
  a: {type: uvec2, init: 'uvec2(edge(uint, i), random(1u))'}
  b: {type: uvec2, init: 'uvec2(edge(uint, i / 2u), random(2u))'}
  x: {type: vec2, init: 'uniform(3u, vec2(-50), 50.0)'}
  words:
    type: Words
    expect:
      sum: a[i] + b[i]
      carry: uaddCarryOut(a[i], b[i])
      difference: a[i].x - b[i].x
      borrow: usubBorrowOut(a[i].x, b[i].x)
      high: umulExtendedHigh(a[i].y, b[i].y)
      low: a[i].y * b[i].y
      signed_high: imulExtendedHigh(ivec2(a[i]), ivec2(b[i]))
      signed_low: ivec2(a[i] * b[i])
  parts:
    type: Parts
    expect:
      fraction: x[i] - trunc(x[i])
      whole: trunc(x[i])
      significand: frexp(x[i])
      exponent: frexpExponent(x[i])
kernel: |
  void main() {
      uint i = invocation_index();
      words[i].sum = uaddCarry(a[i], b[i], words[i].carry);
      words[i].difference = usubBorrow(a[i].x, b[i].x, words[i].borrow);
      umulExtended(a[i].y, b[i].y, words[i].high, words[i].low);
      imulExtended(ivec2(a[i]), ivec2(b[i]), words[i].signed_high, words[i].signed_low);
      parts[i].fraction = modf(x[i], parts[i].whole);
      parts[i].significand = frexp(x[i], parts[i].exponent);
  }
