about: A subgroup barrier orders shared memory among the lanes of a subgroup.
local: 44
buffers:
  first: {type: uint, expect: 3u * subgroupMin(i)}
kernel: |
  shared uint posted[44];

  void main() {
      uint i = invocation_index();
      posted[i] = 3u * i;
      subgroupBarrier();
      first[i] = posted[subgroupMin(i)];
  }
