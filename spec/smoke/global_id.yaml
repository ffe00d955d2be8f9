about: Global ids cover the launch, from one group to millions.
tags: [smoke]
matrix:
  shape:
    one_group: {size: 100, count: 1}
    single_items: {size: 1, count: 250}
    many_groups: {size: 1, count: 2000000}  # over Vulkan's least limit, so it may be split
    many_items: {size: 1000, count: 5000}
    huge_group: {size: 1000000, count: 1}  # over every device's limit: a skip that names it
local: $size
groups: $count
buffers:
  ids: {type: uint, expect: i}
kernel: |
  void main() { ids[gl_GlobalInvocationID.x] = gl_GlobalInvocationID.x; }
