about: A cluster is an aligned run of lanes, of which only the active ones count.
matrix:
  cluster:
    1: {width: 1u, size: 0}
    2: {width: 2u, size: 0}
    8: {width: 8u, size: 0}
    16: {width: 16u, size: 0}
    32: {width: 32u, size: 0}
    128: {width: 128u, size: 0}
    16_of_64: {width: 16u, size: 64}
    32_of_64: {width: 32u, size: 64}
    64_of_64: {width: 64u, size: 64}
  lanes:
    full: {local: 128, guard: "", taken: true}
    partial: {local: 101, guard: "", taken: true}
    in_branch: {local: 128, guard: if ($taken), taken: "terms[i] % 3u != 0u"}
requires: kernel.subgroup_size >= $width
local: $local
groups: 2
subgroup_size: $size
buffers:
  terms: {type: uint, init: random(1u)}
  totals:
    type: uint
    written: $taken
    active: $taken
    expect: subgroupClusteredAdd(terms[i], $width)
kernel: |
  void main() {
      uint i = invocation_index();
      $guard totals[i] = subgroupClusteredAdd(terms[i], $width);
  }
