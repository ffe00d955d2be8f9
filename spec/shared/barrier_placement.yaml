about: A barrier holds wherever the whole group reaches it, and what invocations carry across it stays their own.
matrix:
  # pass() hands each value to the invocation before, across barriers. `passes` counts the calls
  # that a group makes; `rounds` is 0, 1, 2 or 3 by the group, and `adds` is what each adds later.
  place:
    straight: {code: "pass(); pass();", passes: 2u, adds: 0u}
    counted_loop: {code: "for (uint k = 0u; k < 5u; k++) pass();", passes: 5u, adds: 0u}
    loop_by_group: {code: "for (uint k = 0u; k < rounds; k++) pass();", passes: $rounds, adds: 0u}
    do_while: {code: "uint k = 0u; do pass(); while (k++ < rounds);", passes: $rounds + 1u, adds: 0u}
    nested_loops: {code: "for (uint k = 0u; k < rounds; k++) for (uint m = 0u; m <= k; m++) pass();", passes: $rounds * ($rounds + 1u) / 2u, adds: 0u}
    loop_with_break: {code: "for (uint k = 0u;; k++) { pass(); if (k == rounds) break; pass(); }", passes: 2u * $rounds + 1u, adds: 0u}
    loop_with_continue: {code: "for (uint k = 0u; k < 4u; k++) { if (k == rounds) continue; pass(); }", passes: 3u, adds: 0u}
    loop_condition: {code: "for (uint k = 0u; pass(), k < rounds; k++) {}", passes: $rounds + 1u, adds: 0u}
    branch: {code: "if (rounds > 1u) pass();", passes: uint($rounds > 1u), adds: 0u}
    both_arms: {code: "if (rounds == 2u) pass(); else { pass(); pass(); }", passes: 2u - uint($rounds == 2u), adds: 0u}
    switch: {code: "switch (rounds) { case 0u: pass(); case 1u: pass(); break; case 3u: pass(); }", passes: "uvec4(2, 1, 0, 1)[$rounds]", adds: 0u}
    after_group_return: {code: "if (rounds == 1u) return; pass();", passes: uint($rounds != 1u), adds: 0u}
    return_from_loop: {code: "for (uint k = 0u; k < 9u; k++) { if (k == rounds) return; pass(); }", passes: $rounds, adds: 0u}
    before_own_return: {code: "pass(); if (n % 3u == 0u) return; value += 5u;", passes: 1u, adds: 5u * uint($n % 3u != 0u)}
    after_guard: {code: "uint own = 0u; if (n % 3u == 0u) own = n; pass(); value += own;", passes: 1u, adds: $n * uint($n % 3u == 0u)}
    after_uneven_loop: {code: "uint own = 0u; while (own * own < n) own++; pass(); value += own;", passes: 1u, adds: "sum(k, 0u, 12u, uint(k * k < $n))"}
    guard_in_loop: {code: "uint own = 0u; for (uint k = 0u; k < rounds; k++) { if (n > k) own += k + 1u; pass(); } value += own;", passes: $rounds, adds: "sum(k, 0u, min($rounds, $n), k + 1u)"}
    array_carried: {code: "uint own[4] = {n, 2u * n, 3u * n, 4u * n}; own[n % 4u] = 0u; pass(); value += own[rounds];", passes: 1u, adds: ($rounds + 1u) * $n * uint($n % 4u != $rounds)}
  shape:
    row: {local: 67, size: 67u, n: (i % 67u), rounds: (i / 67u)}
    block: {local: [3, 4, 2], size: 24u, n: (i % 24u), rounds: (i / 24u)}
local: $local
groups: 4
buffers:
  source: {type: uint, init: random(1u)}
  counts: {type: uint, count: 4, init: i}
  result: {type: uint, expect: "source[i - $n + ($n + $passes) % $size] + $adds"}
kernel: |
  #include "group.glsl"

  shared uint tile[size];
  uint value;

  void pass() {
      tile[gl_LocalInvocationIndex] = value;
      barrier();
      value = tile[(gl_LocalInvocationIndex + 1u) % size];
      barrier();
  }

  void work(uint n, uint rounds) {
      $code
  }

  void main() {
      value = source[own_element()];
      work(gl_LocalInvocationIndex, counts[gl_WorkGroupID.x]);
      result[own_element()] = value;
  }
