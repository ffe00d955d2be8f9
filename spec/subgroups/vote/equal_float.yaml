about: subgroupAllEqual compares floats as numbers, in which the zeros are equal and NaNs are not.
matrix:
  pair:
    last_bit: {usual: "edge($type, 2)", other: "edge($type, 10)", needs: true}
    zeros: {usual: "edge($type, 0)", other: "edge($type, 1)", needs: true}
    nans: {usual: $type(nan), other: $type(nan), needs: $keeps_nan}
  type:
    float16_t: {keeps_nan: device.inf_nan16}
    float: {keeps_nan: device.inf_nan}
    double: {keeps_nan: device.opencl}
requires: $needs
local: 16
groups: 4
buffers:
  terms: {type: $type, init: "i % 21u == 20u ? $other : $usual"}
  votes:
    type: uint
    ignore: subgroupAdd(1u) == 1u
    expect: subgroupAllEqual(terms[i])
kernel: |
  void main() { votes[invocation_index()] = uint(subgroupAllEqual(terms[invocation_index()])); }
