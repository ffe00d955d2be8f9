about: Every invocation runs where no axis is long, but their product is large.
tags: [large]
matrix:
  shape:
    groups_2e16: {local: 1, groups: [256, 256]}
    groups_over_2e16: {local: 1, groups: [41, 37, 47]}
    long_rows: {local: 1, groups: [32769, 3]}
    long_columns: {local: 1, groups: [3, 32769]}
    items_2e16: {local: 128, groups: 512}
    items_over_2e16: {local: 127, groups: 521}
    rows_over_2e16: {local: [1, 127], groups: [1, 521]}
    layers_over_2e16: {local: [1, 1, 61], groups: [1, 1, 1087]}
    items_over_2e20: {local: [16, 8], groups: [65, 127]}
local: $local
groups: $groups
buffers:
  places: {type: uint, expect: gl_LocalInvocationIndex + 128u * gl_WorkGroupID.y}
kernel: |
  void main() { places[invocation_index()] = gl_LocalInvocationIndex + 128u * gl_WorkGroupID.y; }
