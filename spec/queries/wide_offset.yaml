about: OpenCL's global offset and ids are as wide as size_t, here from 2^32 + 5 on.
tags: [queries]
matrix:
  function:
    global_offset: {low: 5u}
    global_id: {low: 5u + i}
local: 3
offset: 1431655767
buffers:
  halves: {type: uvec2, expect: "uvec2($low, 1u)"}
opencl_c: |
  kernel void test(global uint2 *halves)
  {
      size_t value = get_$function(0);
      halves[get_local_id(0)] = (uint2)((uint)value, (uint)(value >> 16 >> 16));
  }
