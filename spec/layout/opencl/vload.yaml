about: vloadn and vstoren move just n elements, at the alignment of one.
matrix:
  element:
    uchar: {type: uint8_t}
    short: {type: int16_t}
    float: {type: float}
    ulong: {type: uint64_t}
  n: [3, 4, 16]
local: 5
buffers:
  source: {type: $type, count: 5 * $n + 3, init: "random($type, 1u)"}
  target:
    type: $type
    count: 10 * $n + 1
    written: i > 0u && (i - 1u) / ${n}u % 2u == 0u
    expect: source[3u + (i - 1u) / (2u * $n) * $n + (i - 1u) % $n]
opencl_c: |
  kernel void test(global const $element *source, global $element *target)
  {
      size_t i = get_global_id(0);
      vstore$n(vload$n(i, source + 3), 2 * i, target + 1);
  }
