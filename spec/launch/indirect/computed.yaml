about: An indirect launch reads its counts when it starts, after the launch before it has computed them.
local: 16
groups: 5
buffers:
  wanted: {type: uint, init: i % 16u == 3u}
  counts: {type: uint, count: 3, init: [0, 1, 1], expect: [5, 1, 1]}
  visits: {type: uint, init: 0, expect: 5}
steps:
  - kernel: |
      void main() { atomicAdd(counts[0], wanted[invocation_index()]); }
  - indirect: counts
    kernel: |
      void main() { visits[invocation_index()] += gl_NumWorkGroups.x; }
