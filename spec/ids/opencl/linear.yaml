about: The functions that OpenCL C 2.0 added are right, and linear ids leave the offset out.
matrix:
  function:
    global_linear_id: {call: get_global_linear_id(), value: i}
    local_linear_id: {call: get_local_linear_id(), value: gl_LocalInvocationIndex}
    enqueued_local_size:
      call: get_enqueued_local_size(i % 4)
      value: uvec4(gl_WorkGroupSize, 1)[i % 4u]
  dimensions:
    1d: {local: 5, groups: 3, offset: 2}
    3d: {local: [5, 3, 2], groups: [3, 2, 4], offset: [2, 7, 11]}
requires: device.api_version >= 300u
local: $local
groups: $groups
offset: $offset
buffers:
  seen: {type: uint, expect: $value}
build_options: -cl-std=CL3.0
opencl_c: |
  #define ID(axis) (get_global_id(axis) - get_global_offset(axis))
  kernel void test(global uint *seen) {
      size_t i = ID(0) + 15 * (ID(1) + 6 * ID(2));
      seen[i] = $call;
  }
