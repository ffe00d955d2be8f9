about: All 128 bits of a ballot of the odd invocations are right for the subgroups that ran.
tags: [smoke]
matrix:
  size: {own: 0, "32": 32, "64": 64}
subgroup_size: $size
local: 256
buffers:
  mask:
    type: uvec4
    expect: subgroupBallot(i % 2u == 1u)
kernel: |
  void main() {
      uint i = invocation_index();
      mask[i] = subgroupBallot(i % 2u == 1u);
  }
