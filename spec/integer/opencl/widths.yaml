about: An integer function of OpenCL C is right for all edge values, as a scalar and in vectors of 2, 3, 4, 8 and 16.
matrix:
  # In a call, T is the type and n its length. `language` is the version of OpenCL C to ask for.
  function:
    abs: {language: 1.2, call: "as_$element##n(abs(x))", value: "x[i] < $type(0) ? -x[i] : x[i]"}
    abs_diff: {language: 1.2, call: "as_$element##n(abs_diff(x, y))", value: "max(x[i], y[i]) - min(x[i], y[i])"}
    add_sat:
      language: 1.2
      call: add_sat(x, y)
      value: "y[i] < $type(0) ? max(x[i], $least - y[i]) + y[i] : min(x[i], ~$least - y[i]) + y[i]"
    sub_sat:
      language: 1.2
      call: sub_sat(x, y)
      value: "y[i] < $type(0) ? min(x[i], ~$least + y[i]) - y[i] : max(x[i], $least + y[i]) - y[i]"
    hadd: {language: 1.2, call: "hadd(x, y)", value: "(x[i] >> 1) + (y[i] >> 1) + (x[i] & y[i] & $type(1))"}
    rhadd: {language: 1.2, call: "rhadd(x, y)", value: "(x[i] >> 1) + (y[i] >> 1) + ((x[i] | y[i]) & $type(1))"}
    min: {language: 1.2, call: "min(x, y)", value: "min(x[i], y[i])"}
    max: {language: 1.2, call: "max(x, y)", value: "max(x[i], y[i])"}
    clamp: {language: 1.2, call: "clamp(x, min(y, z), max(y, z))", value: "clamp(x[i], min(y[i], z[i]), max(y[i], z[i]))"}
    scalar_bounds:
      language: 1.2
      call: clamp(x, low, high) ^ min(y, high) ^ max(z, low)
      value: clamp(x[i], low, high) ^ min(y[i], high) ^ max(z[i], low)
    clz: {language: 1.2, call: clz(x), value: "$bits - 1 - findMSB($unsigned(x[i]))"}
    ctz: {language: 3.0, call: ctz(x), value: "x[i] == $type(0) ? $bits : findLSB(x[i])"}
    popcount: {language: 1.2, call: popcount(x), value: "bitCount(x[i])"}
    rotate:
      language: 1.2
      call: rotate(x, y)
      value: $unsigned(x[i]) << (int(y[i]) & $bits - 1) | $unsigned(x[i]) >> (-int(y[i]) & $bits - 1)
    bitselect: {language: 1.2, call: "bitselect(x, y, z)", value: "x[i] & ~z[i] | y[i] & z[i]"}
    mul_hi: {language: 1.2, call: "mul_hi(x, y)", value: "$upper"}
    # Half of z cannot overflow a signed sum.
    mad_hi: {language: 1.2, call: "mad_hi(x, y, (T)(z >> 1))", value: "$upper + (z[i] >> 1)"}
    # The lower half of the full result is right if the upper half only repeats its sign.
    mad_sat:
      language: 1.2
      call: mad_sat(x, y, z)
      value: >-
        fold(k, 0, 1, top,
             $upper - $type(z[i] < $type(0)) + $type($unsigned(x[i] * y[i] + z[i]) < $unsigned(z[i])),
             top == -$type(x[i] * y[i] + z[i] < $type(0)) ? x[i] * y[i] + z[i] : top < $type(0) ? $least : ~$least)
    upsample:
      language: 1.2
      call: upsample(as_$narrow##n(convert_$narrow_bits##n(x)), convert_$narrow_bits##n(y))
      value: x[i] << $bits / 2 | y[i] & ~(~$type(0) << $bits / 2)
    mul24: {language: 1.2, call: "mul24(x >> 8, y >> 24)", value: "(x[i] >> 8) * (y[i] >> 24)"}
    mad24: {language: 1.2, call: "mad24(x >> 24, y >> 8, z >> 2)", value: "(x[i] >> 24) * (y[i] >> 8) + (z[i] >> 2)"}
  element:
    char:
      type: int8_t
      unsigned: uint8_t
      bits: 8
      least: edge($type, 6)
      # The upper half of x * y, from the products of their halves, since 64 bits have no wider type.
      upper: &upper >-
        fold(k, 0, 1, middle,
             (x[i] >> $bits / 2) * (y[i] & ~(~$type(0) << $bits / 2)) + $type($unsigned((x[i] & ~(~$type(0) << $bits / 2)) * (y[i] & ~(~$type(0) << $bits / 2))) >> $bits / 2),
             (x[i] >> $bits / 2) * (y[i] >> $bits / 2) + (middle >> $bits / 2) +
             ((x[i] & ~(~$type(0) << $bits / 2)) * (y[i] >> $bits / 2) + (middle & ~(~$type(0) << $bits / 2)) >> $bits / 2))
      narrow: ""
      narrow_bits: ""
    uchar: {type: uint8_t, unsigned: uint8_t, bits: 8, least: $type(0), upper: *upper, narrow: "", narrow_bits: ""}
    short: {type: int16_t, unsigned: uint16_t, bits: 16, least: "edge($type, 6)", upper: *upper, narrow: char, narrow_bits: uchar}
    ushort: {type: uint16_t, unsigned: uint16_t, bits: 16, least: $type(0), upper: *upper, narrow: uchar, narrow_bits: uchar}
    int: {type: int, unsigned: uint, bits: 32, least: "edge($type, 6)", upper: *upper, narrow: short, narrow_bits: ushort}
    uint: {type: uint, unsigned: uint, bits: 32, least: $type(0), upper: *upper, narrow: ushort, narrow_bits: ushort}
    long: {type: int64_t, unsigned: uint64_t, bits: 64, least: "edge($type, 6)", upper: *upper, narrow: int, narrow_bits: uint}
    ulong: {type: uint64_t, unsigned: uint64_t, bits: 64, least: $type(0), upper: *upper, narrow: uint, narrow_bits: uint}
exclude:
  - {function: upsample, element: [char, uchar]}
  - {function: [mul24, mad24], element: [char, uchar, short, ushort, long, ulong]}
requires: [device.int64 || $bits < 64, "device.api_version >= ($language < 3.0 ? 102u : 300u)"]
local: 48
groups: 96
values:
  low: {type: $type, value: 5}
  high: {type: $type, value: 100}
buffers:
  # Each vector length has a part of its own: every three edge values, and then random ones.
  x: {type: $type, count: 6u * invocations, init: "i % invocations < 4096u ? edge($type, i) : random($type, 1u)"}
  y: {type: $type, count: 6u * invocations, init: "i % invocations < 4096u ? edge($type, i / 16u) : random($type, 2u) >> i % $bits"}
  z: {type: $type, count: 6u * invocations, init: "i % invocations < 4096u ? edge($type, i / 256u) : random($type, 3u)"}
  result: {type: $type, count: 6u * invocations, expect: $value}
build_options: -cl-std=CL$language
opencl_c: |
  #define vload(i, from) (from)[i]
  #define vstore(value, i, to) (to)[i] = (value)
  #define PART(number, n, length) \
      if (i < size / length) { \
          typedef $element##n T; \
          size_t start = number * size; \
          T x = vload##n(i, xs + start), y = vload##n(i, ys + start), z = vload##n(i, zs + start); \
          vstore##n($call, i, result + start); \
      }

  kernel void test(global $element *xs, global $element *ys, global $element *zs,
                   global $element *result, $element low, $element high)
  {
      size_t i = get_global_id(0), size = get_global_size(0);
      PART(0, , 1) PART(1, 2, 2) PART(2, 3, 3) PART(3, 4, 4) PART(4, 8, 8) PART(5, 16, 16)
  }
