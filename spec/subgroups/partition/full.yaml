about: With full subgroups, the subgroup id and lane number the group without a gap.
matrix:
  size:
    default: {required: 0, width: "max(device.subgroup_size, 1u)"}
    4: {required: 4, width: 4}
    8: {required: 8, width: 8}
    16: {required: 16, width: 16}
    32: {required: 32, width: 32}
    64: {required: 64, width: 64}
    128: {required: 128, width: 128}
  shape:
    row: 3 * $width
    block: [$width, 2, 2]
subgroup_size: $required
full_subgroups: true
local: $shape
buffers:
  places: {type: uint, expect: i, order: any}
kernel: |
  void main() {
      places[invocation_index()] = gl_SubgroupID * gl_SubgroupSize + gl_SubgroupInvocationID;
  }
