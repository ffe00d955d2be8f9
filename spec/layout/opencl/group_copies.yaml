about: A group's asynchronous copies move every element to local memory and back, with or without a stride.
matrix:
  element:
    uchar: {type: uint8_t}
    int3: {type: ivec3}
  copy:
    plain: {gather: "async_work_group_copy(tile, source + 37 * group, 37, 0)", stride: 1u}
    strided: {gather: "async_work_group_strided_copy(tile, source + 111 * group, 37, 3, 0)", stride: 3u}
local: 8
groups: 2
buffers:
  source: {type: $type, layout: opencl, count: 222, init: "random($type, 1u)"}
  target: {type: $type, layout: opencl, count: 74, expect: "source[i * $stride]"}
opencl_c: |
  kernel void test(global const $element *source, global $element *target)
  {
      local $element tile[37];
      size_t group = get_group_id(0);
      event_t done = $gather;
      wait_group_events(1, &done);
      barrier(CLK_LOCAL_MEM_FENCE);
      done = async_work_group_copy(target + 37 * group, tile, 37, 0);
      wait_group_events(1, &done);
  }
