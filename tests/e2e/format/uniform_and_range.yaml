matrix:
  rule: [std140, std430, scalar, opencl]
local: 4
constants:
  first: {type: uint, value: "max(device.storage_alignment / 4u, 1u)"}
buffers:
  table: {type: uvec3, kind: uniform, layout: $rule, init: "uvec3(0, 0, i + 1u)"}
  window:
    type: uint
    count: first + 9u
    qualifiers: [writeonly, restrict]
    range: {first: first, count: 6}
    written: i >= first && i < first + 4u
    expect: 6u * (i - first + 1u)
kernel: |
  void main() { window[invocation_index()] = window.length() * table[invocation_index()].z; }
