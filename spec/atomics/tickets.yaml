about: Invocations that add to one counter each get another number, and together all of them.
matrix:
  type: [uint, uint64_t]
  shape:
    one_group: {local: 37, groups: 1}
    single_items: {local: 1, groups: 1000}
    many_groups: {local: [8, 4, 2], groups: [16, 8, 2]}
  takers:
    all: {takes: true, rank: i}
    some: {takes: i % 7u < 3u, rank: i / 7u * 3u + i % 7u}
exclude: {type: uint64_t, shape: single_items}
local: $local
groups: $groups
buffers:
  takes: {type: uint, init: $takes}
  # The count passes 2^32, where a carry can be lost.
  counter:
    type: $type
    count: 1
    init: 0xfffffff0u
    expect: counter[0] + sum(k, 0u, invocations, takes[k])
  tickets:
    type: $type
    written: takes[i] != 0u
    expect: counter[0] + $rank
    order: any
kernel: |
  void main() {
      if (takes[invocation_index()] != 0u)
          tickets[invocation_index()] = atomicAdd(counter[0], $type(1));
  }
