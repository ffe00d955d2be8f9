about: get_work_dim gives the number of axes that the launch has.
matrix:
  dimensions:
    1: {groups: 2}
    2: {groups: [1, 2]}
    3: {groups: [1, 1, 2]}
groups: $groups
buffers:
  seen: {type: uint, expect: $dimensions}
opencl_c: |
  kernel void test(global uint *seen) { seen[get_global_id($dimensions - 1)] = get_work_dim(); }
