about: Each invocation leaves a loop in its own round, with the values that it had then.
matrix:
  shape:
    for: {code: "for (uint k = 0u; k < n; k++) r += k * k;", value: "sum(k, 0u, $n, k * k)"}
    do_while: {code: "do r += 3u; while (r < n);", value: "max(($n + 2u) / 3u, 1u) * 3u"}
    downward: {code: "for (int k = int(n); k >= 0; k -= 3) r = r * 2u + uint(k);", value: "fold(k, 0u, $n / 3u + 1u, r, 0u, r * 2u + $n - 3u * k)"}
    wrapping_counter: {code: "for (uint k = 0xfffffffcu; k != n; k++) r++;", value: $n + 4u}
    signed_wrap: {code: "for (int k = 0x7fffffff - int(n); k > 0; k += 2) r++;", value: $n / 2u + 1u}
    break: {code: "uint k = 0u; for (; k < 10u; k++) { if (k == n) break; r += 100u; } r += k;", value: "min($n, 10u) * 101u"}
    continue: {code: "for (uint k = 0u; k < 4u; k++) { if ((n >> k & 1u) == 0u) continue; r += k + 10u; }", value: "sum(k, 0u, 4u, ($n >> k & 1u) * (k + 10u))"}
    continue_in_do: {code: "uint k = 0u; do { if (k % 2u == 0u) continue; r += k; } while (++k < n);", value: "sum(k, 0u, $n, k % 2u * k)"}
    return: {code: "for (uint k = 0u; k < 3u; k++) for (uint m = 0u; m < 4u; m++) { if (r == n) return; r++; } r = 99u;", value: "$n < 12u ? $n : 99u"}
    inner_break: {code: "for (uint k = 0u; k < n; k++) { for (uint m = 0u;; m++) { if (m * m > k) break; r++; } r += 100u; }", value: "sum(k, 0u, $n, 100u + sum(m, 0u, 5u, uint(m * m <= k)))"}
    switch_inside: {code: "for (uint k = 0u; k < n; k++) { switch (k % 3u) { case 0u: continue; case 1u: r += 1u; break; default: r += 10u; } r += 100u; }", value: "sum(k, 0u, $n, uvec3(0, 101, 110)[k % 3u])"}
    swap: {code: "uint a = 1u, b = 2u, c = 3u; for (uint k = 0u; k < n; k++) { uint t = a; a = b; b = c; c = t; } r = a * 100u + b * 10u + c;", value: "uvec3(123, 231, 312)[$n % 3u]"}
    previous_value: {code: "uint last, now = 1u; do { last = now; now *= 2u; } while (now <= n); r = last * 100u + now;", value: "102u << findMSB($n | 1u)"}
    uniform_value_at_exit: {code: "uint seen; for (uint k = 0u;; k++) { seen = numbers[k]; if (seen == n) { r = k; break; } } r += 100u * seen;", value: $n * 7u % 16u + 100u * $n}
    invariant_store: {code: "for (uint k = 0u; k < n; k++) r = 1000u / n;", value: "$n != 0u ? 1000u / $n : 0u"}
    unrolled: {code: "[[unroll]] for (uint k = 0u; k <= 6u; k += 2u) { if (k > n) break; r += k + 1u; }", value: "sum(k, 0u, min($n, 6u) / 2u + 1u, 2u * k + 1u)"}
    not_unrolled: {code: "[[dont_unroll]] for (uint k = 0u; k < 3u; k++) r = r * 16u + n;", value: $n * 273u}
    float_counter: {code: "for (float x = 0.0; x <= float(n); x += 0.5) r++;", value: 2u * $n + 1u}
  # A compiler treats a condition otherwise where it can tell that a whole group agrees.
  choice:
    divergent: {index: i, local: 24, groups: 2, n: "numbers[i]"}
    uniform: {index: gl_WorkGroupID.x, local: 3, groups: 16, n: "numbers[i / 3u]"}
exclude: {choice: uniform, shape: [uniform_value_at_exit, not_unrolled, float_counter, signed_wrap]}
local: $local
groups: $groups
buffers:
  numbers: {type: uint, init: i * 7u % 16u}
  result: {type: uint, expect: $value}
kernel: |
  void work(uint n, inout uint r) {
      $code
  }

  void main() {
      uint i = invocation_index(), r = 0u;
      work(numbers[$index], r);
      result[i] = r;
  }
