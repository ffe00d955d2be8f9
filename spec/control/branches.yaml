about: Each invocation takes its own way through branches, and only that way has any effect.
matrix:
  shape:
    if: {code: "if (n < 5u) r = 1u;", value: "$n < 5u ? 1u : 0u"}
    if_else: {code: "if (n % 2u == 0u) r = n * 3u; else r = n + 100u;", value: "$n % 2u == 0u ? $n * 3u : $n + 100u"}
    chain: {code: "if (n < 3u) r = 1u; else if (n < 8u) r = 2u; else if (n == 9u) r = 3u; else r = 4u;", value: "$n < 3u ? 1u : $n < 8u ? 2u : $n == 9u ? 3u : 4u"}
    nested: {code: "if (n > 3u) { if (n % 2u == 0u) r = 1u; else if (n > 9u) r = 2u; r += 10u; } r += 100u;", value: "100u + ($n <= 3u ? 0u : $n % 2u == 0u ? 11u : $n > 9u ? 12u : 10u)"}
    changed_condition: {code: "if (n < 8u) { n += 8u; r = 1u; } else r = 2u; if (n >= 8u) r += 10u;", value: "$n < 8u ? 11u : 12u"}
    return: {code: "if (n % 3u == 0u) return; r = 1u; if (n > 7u) return; r = 2u;", value: "$n % 3u == 0u ? 0u : $n > 7u ? 1u : 2u"}
    and: {code: "if (n > 4u && ++r > 0u && n > 9u) r += 10u;", value: "$n > 9u ? 11u : uint($n > 4u)"}
    or: {code: "if (n > 9u || ++r > 5u || n > 4u) r += 10u;", value: "$n > 9u ? 10u : $n > 4u ? 11u : 1u"}
    conditional: {code: "uint m = n > 6u ? (r += 2u) : (r += 30u); r += m;", value: "$n > 6u ? 4u : 60u"}
    guarded_division: {code: "if (n != 0u) r = 1000u / n;", value: "$n != 0u ? 1000u / $n : 0u"}
    guarded_load: {code: "uint far = (n / 8u) << 27; if (n < 8u) r = numbers[far + n];", value: "$n < 8u ? numbers[$n] : 0u"}
    switch: {code: "switch (n) { case 1u: r = 5u; break; case 2u: case 7u: r = 6u; break; default: r = 7u; }", value: "$n == 1u ? 5u : $n == 2u || $n == 7u ? 6u : 7u"}
    fall_through: {code: "switch (n) { case 9u: r += 1u; case 2u: r += 2u; case 5u: r += 4u; break; case 3u: r += 8u; }", value: "$n == 9u ? 7u : $n == 2u ? 6u : $n == 5u ? 4u : $n == 3u ? 8u : 0u"}
    default_in_middle: {code: "switch (n) { case 1u: r += 1u; default: r += 2u; case 4u: r += 4u; break; case 6u: r += 8u; }", value: "$n == 1u ? 7u : $n == 4u ? 4u : $n == 6u ? 8u : 6u"}
    sparse_switch: {code: "switch (int(n << 28)) { case -0x10000000: r = 1u; break; case 0x70000000: r = 2u; break; case 0: r = 3u; break; case 1: r = 4u; }", value: "$n == 15u ? 1u : $n == 7u ? 2u : $n == 0u ? 3u : 0u"}
    nested_switch: {code: "switch (n / 4u) { case 1u: switch (n % 4u) { case 0u: return; case 1u: r = 1u; break; } r += 10u; break; case 2u: if (n == 9u) break; r = 5u; } r += 100u;", value: "$n == 4u ? 0u : $n / 4u == 1u ? 110u + uint($n == 5u) : $n / 4u == 2u && $n != 9u ? 105u : 100u"}
  # A compiler treats a condition otherwise where it can tell that a whole group agrees.
  choice:
    divergent: {index: i, local: 24, groups: 2, n: "numbers[i]"}
    uniform: {index: gl_WorkGroupID.x, local: 3, groups: 16, n: "numbers[i / 3u]"}
local: $local
groups: $groups
buffers:
  numbers: {type: uint, init: i * 7u % 16u}
  result: {type: uint, init: 0, expect: $value}
kernel: |
  #define r result[i]

  void main() {
      uint i = invocation_index(), n = numbers[$index];
      $code
  }
