about: get_work_dim gives the number of dimensions that the launch was made with.
tags: [queries]
matrix:
  dimensions: {1: 4, 2: [2, 3], 3: [1, 1, 2]}
groups: $dimensions
buffers:
  seen:
    type: uint
    count: 1
    expect: "invocations == 4u ? 1u : invocations == 6u ? 2u : 3u"
opencl_c: |
  kernel void test(global uint *seen)
  {
      if (get_global_id(0) + get_global_id(1) + get_global_id(2) == 0)
          seen[0] = get_work_dim();
  }
