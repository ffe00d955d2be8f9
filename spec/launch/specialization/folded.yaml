about: An expression of specialisation constants, which the driver works out itself, has the value that it would have at run time.
matrix:
  operations:
    arithmetic: s + t, s - t, s * t, -s
    signed_division: s / t, t / 3, t % 4, s / -2
    unsigned_division: u / v, u % v, v / u, v % u
    shifts: s >> 3, u >> 3, u << v % 32u, s >> t
    bitwise: u & v, u | v, u ^ v, ~u
    signed_order: s < t, s > t, t <= 7, t >= 7
    unsigned_order: u < v, u > v, v <= 1234567u, v >= 1234567u
    strict_order: t < 7, t > 7, v < 1234567u, v > 1234567u
    loose_order: s <= t, s >= t, u <= v, u >= v
    equality: t == 7, t != 7, u == v, u != v
    logic: s < 0 && t < 0, s < 0 || t < 0, !(s < 0), (s < 0) == (t < 0)
    select: "s < 0 ? u : v, t < 0 ? u : v, (s < 0) != (t < 0), uvec3(u, v, 5).zyx.y"
    widths: int64_t(s) >> 32, uint64_t(u) >> 31, uint(int64_t(s) * 3l), uint64_t(u) * 8ul >> 32
constants:
  s: {type: int, value: -1001, specialize: true}
  t: {type: int, value: 7, specialize: true}
  u: {type: uint, value: 0xf00dface, specialize: true}
  v: {type: uint, value: 1234567, specialize: true}
buffers:
  result: {type: uvec4, expect: uvec4($operations)}
kernel: |
  void main() { result[0] = uvec4($operations); }
