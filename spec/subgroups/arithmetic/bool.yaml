about: Logical reductions and scans are right where true, or false, is anything from rare to common.
matrix:
  operation:
    and: {name: And}
    or: {name: Or}
    xor: {name: Xor}
  form:
    reduce: {call: "subgroup$name(terms[i] > 0u)", least: 1u, guard: "", taken: true}
    inclusive: {call: "subgroupInclusive$name(terms[i] > 0u)", least: 1u, guard: "", taken: true}
    exclusive: {call: "subgroupExclusive$name(terms[i] > 0u)", least: 1u, guard: "", taken: true}
    clustered:
      {call: "subgroupClustered$name(terms[i] > 0u, 4u)", least: 4u, guard: "", taken: true}
    reduce_in_branch:
      call: subgroup$name(terms[i] > 0u)
      least: 1u
      guard: if ($taken)
      taken: flags[i] != 0u
    exclusive_in_branch:
      call: subgroupExclusive$name(terms[i] > 0u)
      least: 1u
      guard: if ($taken)
      taken: flags[i] != 0u
requires: kernel.subgroup_size >= $least
local: 128
groups: 7
buffers:
  flags: {type: uint, init: random(9u) % 3u}
  terms: {type: uint, init: "random(1u) % 64u < uint[](0, 1, 8, 32, 56, 63, 64)[i / 128u]"}
  results: {type: uint, written: $taken, active: $taken, expect: $call}
kernel: |
  void main() {
      uint i = invocation_index();
      $guard results[i] = uint($call);
  }
