about: Each of seven buffers is bound in its own place, whatever their kinds.
matrix:
  kinds:
    storage: {even: storage, odd: storage}
    uniform: {even: uniform, odd: uniform}
    alternating: {even: uniform, odd: storage}
local: 4
buffers:
  b0: {type: uint, kind: $even, init: random(0u)}
  b1: {type: uint, kind: $odd, init: random(1u)}
  b2: {type: uint, kind: $even, init: random(2u)}
  b3: {type: uint, kind: $odd, init: random(3u)}
  b4: {type: uint, kind: $even, init: random(4u)}
  b5: {type: uint, kind: $odd, init: random(5u)}
  b6: {type: uint, kind: $even, init: random(6u)}
  result: {type: "uint[7]", expect: "random(j)"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = uint[](b0[i], b1[i], b2[i], b3[i], b4[i], b5[i], b6[i]);
  }
