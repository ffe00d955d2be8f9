about: Each launch has its own shape, and keeps nothing of the one before.
matrix:
  change:
    more_groups: {first: {groups: 2}, second: {groups: 5}, counts: uint(i < 8u) + uint(i < 20u)}
    fewer_groups: {first: {groups: 5}, second: {groups: 1}, counts: uint(i < 20u) + uint(i < 4u)}
    local: {first: {local: 16}, second: {local: 3}, counts: uint(i < 16u) + uint(i < 3u)}
    dimensions: {first: {groups: [1, 2, 3]}, second: {groups: 2}, counts: 6u * uint(i < 4u) + uint(i < 8u)}
    # Local sizes of their own, so that no other case's kernel is in the driver's cache for these.
    offset: {first: {local: 5, offset: 3}, second: {local: 5}, counts: uint(i / 5u % 3u == 0u)}
    offset_later: {first: {local: 6}, second: {local: 6, offset: 3}, counts: uint(i / 6u % 3u == 0u)}
    empty_between: {first: {groups: 0}, second: {groups: 2}, counts: uint(i < 8u)}
launch: queued
local: 4
buffers:
  visits: {type: uint, count: 24, init: 0, expect: $counts}
kernel: |
  void main() { atomicAdd(visits[gl_GlobalInvocationID.x], 1u); }
steps: [$first, $second]
