about: Each invocation runs exactly once, and no spare lane or group runs at all.
matrix:
  shape:
    single: {local: 1, groups: 1, offset: 0}
    spare_lanes: {local: 13, groups: 3, offset: 0}
    short_rows: {local: [3, 5], groups: [2, 3], offset: 0}
    whole_vectors: {local: 128, groups: 4, offset: 0}
    prime_count: {local: 2, groups: 1009, offset: 0}
    prime_counts: {local: [3, 1, 2], groups: [5, 7, 11], offset: 0}
    offset: {local: [3, 2], groups: [3, 2, 2], offset: [2, 1, 3]}
    over_2e16: {local: 1, groups: 65539, offset: 0}
local: $local
groups: $groups
offset: $offset
buffers:
  visits: {type: uint, init: 0, expect: 1}
  total: {type: uint, count: 1, init: 0, expect: invocations}
kernel: |
  void main() {
      atomicAdd(visits[invocation_index()], 1u);
      atomicAdd(total[0], 1u);
  }
