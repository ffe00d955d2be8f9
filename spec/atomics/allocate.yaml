about: Adding different amounts to one counter hands out stretches that neither overlap nor leave a gap.
matrix:
  amount: {varying: "sizes[i]", constant: 3u, by_group: gl_WorkGroupID.x + 1u}
local: 45
groups: 3
buffers:
  sizes: {type: uint, init: random(1u) % 5u + 1u}
  amounts: {type: uint, init: $amount}
  counter: {type: uint, count: 1, init: 0, expect: "sum(k, 0u, invocations, amounts[k])"}
  starts:
    type: uint
    satisfies: >-
      final(starts)[i] == sum(k, 0u, invocations, final(starts)[k] < final(starts)[i] ? amounts[k] : 0u) &&
      sum(k, 0u, invocations, uint(final(starts)[k] == final(starts)[i])) == 1u
kernel: |
  void main() {
      uint i = invocation_index();
      starts[i] = atomicAdd(counter[0], $amount);
  }
