about: The first active lane is found wherever it stands in the subgroup.
matrix:
  operation:
    elect: subgroupElect()
    broadcast_first: subgroupBroadcastFirst(terms[i])
  size:
    default: 0
    size_64: 64
local: 128
groups: 43
subgroup_size: $size
buffers:
  terms: {type: uint, init: random(1u)}
  results:
    type: uint
    written: gl_LocalInvocationIndex >= 3u * gl_WorkGroupID.x
    active: gl_LocalInvocationIndex >= 3u * gl_WorkGroupID.x
    expect: $operation
kernel: |
  void main() {
      uint i = invocation_index();
      if (gl_LocalInvocationIndex >= 3u * gl_WorkGroupID.x)
          results[i] = uint($operation);
  }
