about: A value reaches the other lanes in a group that is smaller than most subgroups.
matrix:
  operation:
    first: subgroupBroadcastFirst($operand)
    max: subgroupMax($operand)
  operand:
    computed: float(100u + i) + 0.25
    loaded: terms[i]
  local: [2, 4]
local: $local
buffers:
  terms: {type: float, init: float(100u + i) + 0.25}
  results: {type: float, expect: $operation}
kernel: |
  void main() {
      uint i = invocation_index();
      results[i] = $operation;
  }
