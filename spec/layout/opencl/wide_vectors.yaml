about: The parts of 8- and 16-wide vectors are where their selectors and shuffles say.
matrix:
  element:
    uchar: {type: uint8_t}
    uint: {type: uint}
  selection:
    halves: {value: "(${element}16)(v.hi, v.lo)", from: j ^ 8u}
    even_odd: {value: "(${element}16)(v.even, v.odd)", from: j % 8u * 2u + j / 8u}
    numbered: {value: v.sfedcba9876543210, from: 15u - j}
    shuffle: {value: "shuffle(v, v)", from: "source[i][j] & 15u"}
    shuffle2: {value: "shuffle2(v.hi, v.lo, v)", from: "source[i][j] & 15u ^ 8u"}
local: 3
buffers:
  source: {type: "$type[16]", init: random(j)}
  target: {type: "$type[16]", expect: "source[i][$from]"}
opencl_c: |
  kernel void test(global const ${element}16 *source, global ${element}16 *target)
  {
      ${element}16 v = source[get_global_id(0)];
      target[get_global_id(0)] = $value;
  }
