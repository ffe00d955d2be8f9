about: A saturating conversion gives the nearest end of the range, and zero for NaN.
matrix:
  from:
    int: {source: ivec4, init: "i < 16u ? edge(ivec4, i) : random(ivec4, 1u) >> i % 32u", number: "dvec4(a[i])", needs: true}
    ulong: {source: u64vec4, init: "random(u64vec4, 1u) >> i % 64u", number: "dvec4(min(a[i], 1ul << 40))", needs: device.int64}
    float:
      source: vec4
      init: "i < 24u ? edge(vec4, i) : uniform(1u, vec4(-1), vec4(1)) * float(1ul << i % 40u)"
      number: mix(dvec4(a[i]), dvec4(0), isnan(a[i]))
      # Conversions handle infinities and NaN even where arithmetic does not.
      needs: true
  to:
    char: {target: i8vec4, range: "-128.0lf, 127.0lf"}
    ushort: {target: u16vec4, range: "0.0lf, 65535.0lf"}
    int: {target: ivec4, range: "-2147483648.0lf, 2147483647.0lf"}
    uint: {target: uvec4, range: "0.0lf, 4294967295.0lf"}
exclude: {from: int, to: int}
requires: $needs
local: 64
groups: 2
buffers:
  a: {type: $source, init: $init}
  result: {type: $target, expect: "$target(clamp($number, $range))"}
opencl_c: |
  kernel void test(global ${from}4 *a, global ${to}4 *result)
  {
      size_t i = get_global_id(0);
      result[i] = (${to}4)(convert_${to}_sat(a[i].x), convert_${to}3_sat(a[i].yzw));
  }
