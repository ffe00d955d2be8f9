about: Arguments are copied in and out, results come back, and a global belongs to one invocation.
matrix:
  call:
    by_value: {helper: "uint f(uint x) { x *= 2u; return x; }", code: "r = f(n) + n;", value: "3u * numbers[i]"}
    out: {helper: "void f(uint x, out uint y, out uvec2 z) { y = x + 1u; z = uvec2(x, 7); }", code: "uvec4 v = uvec4(0); f(n, r, v.wy); r += 100u * v.w + 10000u * v.y;", value: "101u * numbers[i] + 70001u"}
    array: {helper: "uint f(uint a[3], uint k) { a[k] = 0u; return a[0] + a[1] + a[2]; }", code: "uint a[3] = {1u, 10u, 100u}; r = f(a, n % 3u) + 1000u * a[n % 3u];", value: "uvec3(1110, 10101, 100011)[numbers[i] % 3u]"}
    struct: {helper: "struct S { uvec3 v; uint k; }; S f(uint x) { if (x > 7u) return S(uvec3(x), 1u); return S(uvec3(1, 2, 3), x); }", code: "S s = f(n); r = s.v.z * 100u + s.k;", value: "numbers[i] > 7u ? numbers[i] * 100u + 1u : 300u + numbers[i]"}
    global: {helper: "uint calls = 5u; void f(uint x) { calls += x; }", code: "f(n); if (n > 4u) f(100u); r = calls;", value: "5u + numbers[i] + 100u * uint(numbers[i] > 4u)"}
    return_in_loop: {helper: "uint f(uint x) { for (uint k = 0u; k < 3u; k++) if (k == x) return 10u + k; return 1u; }", code: "for (uint k = 0u; k < n; k++) r += f(k);", value: "sum(k, 0u, numbers[i], k < 3u ? 10u + k : 1u)"}
    chain: {helper: "uint h(uint x) { return x * 3u; } uint g(uint x) { return h(x) + h(x + 1u); } uint f(uint x) { return g(g(x)); }", code: "r = f(n);", value: "36u * numbers[i] + 21u"}
    many_arguments: {helper: "uint f(uint a, bool b, uvec4 c, float d, uvec3 e, int g, uvec2 h, uint m) { return b ? a + c.w + uint(d) : e.z + uint(g) + h.y + m; }", code: "r = f(n, n > 7u, uvec4(1, 2, 3, 4), float(n), uvec3(0, 0, n), 20, uvec2(0, 300), 4000u);", value: "numbers[i] > 7u ? 2u * numbers[i] + 4u : numbers[i] + 4320u"}
    constant_table: {helper: "const uvec2 table[5] = {{1, 2}, {3, 5}, {8, 13}, {21, 34}, {55, 89}};", code: "r = table[n % 5u][n % 2u];", value: "uint[](1u, 2u, 3u, 5u, 8u, 13u, 21u, 34u, 55u, 89u)[numbers[i] % 5u * 2u + numbers[i] % 2u]"}
    vector_index: {helper: "uvec4 f(uint x) { return uvec4(x, 20, 30, 40); }", code: "uvec4 v = f(n); v[n / 4u] = 5u; r = f(n)[n % 4u] + 100u * v[n % 4u];", value: "uvec4(numbers[i], 20, 30, 40)[numbers[i] % 4u] + 100u * (numbers[i] / 4u == numbers[i] % 4u ? 5u : uvec4(numbers[i], 20, 30, 40)[numbers[i] % 4u])"}
    whole_comparison: {helper: "struct S { uint a[2]; uvec2 b; }; S f(uint x) { return S(uint[](1u, x & 1u), uvec2(2, x & 4u)); }", code: "r = uint(f(n) == f(0u)) + 2u * uint(f(n) != f(5u));", value: "uint((numbers[i] & 5u) == 0u) + 2u * uint((numbers[i] & 5u) != 5u)"}
local: 16
buffers:
  numbers: {type: uint, init: i * 7u % 16u}
  result: {type: uint, expect: $value}
kernel: |
  $helper

  void main() {
      uint n = numbers[invocation_index()], r = 0u;
      $code
      result[invocation_index()] = r;
  }
