about: Each of as many storage buffers as most devices allow is bound in its own place.
matrix:
  memory: [mapped, staged]
local: 4
buffers:
  b0: {type: uint, init: random(0u)}
  b1: {type: uint, memory: $memory, init: random(1u)}
  b2: {type: uint, init: random(2u)}
  b3: {type: uint, memory: $memory, init: random(3u)}
  b4: {type: uint, init: random(4u)}
  b5: {type: uint, memory: $memory, init: random(5u)}
  b6: {type: uint, init: random(6u)}
  b7: {type: uint, memory: $memory, init: random(7u)}
  b8: {type: uint, init: random(8u)}
  b9: {type: uint, memory: $memory, init: random(9u)}
  b10: {type: uint, init: random(10u)}
  b11: {type: uint, memory: $memory, init: random(11u)}
  b12: {type: uint, init: random(12u)}
  b13: {type: uint, memory: $memory, init: random(13u)}
  b14: {type: uint, init: random(14u)}
  result: {type: "uint[15]", expect: "random(j)"}
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = uint[](b0[i], b1[i], b2[i], b3[i], b4[i], b5[i], b6[i], b7[i],
                         b8[i], b9[i], b10[i], b11[i], b12[i], b13[i], b14[i]);
  }
