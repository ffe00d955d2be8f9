about: An atomic operation runs once for each invocation that reaches it, and for no other.
matrix:
  place:
    branch: {code: "if (n % 3u == 1u) atomicAdd(total[0], n);", term: "numbers[k] % 3u == 1u ? numbers[k] : 0u"}
    untaken_branch: {code: "if (n > 99u) atomicAdd(total[0], 1u);", term: "0u"}
    uneven_loop: {code: "for (uint k = 0u; k < n; k++) atomicAdd(total[0], 2u);", term: "2u * numbers[k]"}
    after_return: {code: "if (n < 8u) return; atomicAdd(total[0], 1u);", term: "uint(numbers[k] >= 8u)"}
    short_circuit: {code: "bool unused = n < 5u && atomicAdd(total[0], 1u) > 0u;", term: "uint(numbers[k] < 5u)"}
    twice: {code: "atomicAdd(total[0], n); atomicAdd(total[0], n);", term: "2u * numbers[k]"}
local: 37
groups: 3
buffers:
  numbers: {type: uint, init: random(1u) % 16u}
  total: {type: uint, count: 1, init: 1, expect: "sum(k, 0u, invocations, $term) + 1u + invocations"}
kernel: |
  void main() {
      uint n = numbers[invocation_index()];
      atomicAdd(total[0], 1u);
      $code
  }
