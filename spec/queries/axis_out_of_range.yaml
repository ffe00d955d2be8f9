about: Past the launch's last dimension, OpenCL's work-item functions give 1 for a size and 0 for an id.
tags: [queries]
matrix:
  function:
    global_size: {rest: 1}
    local_size: {rest: 1}
    num_groups: {rest: 1}
    global_id: {rest: 0}
    local_id: {rest: 0}
    group_id: {rest: 0}
    global_offset: {rest: 0}
  axis: {constant: 3, variable: axis}
local: 2
groups: 3
offset: 1
buffers:
  answers: {type: uint, expect: $rest}
opencl_c: |
  kernel void test(global uint *answers)
  {
      uint i = get_global_id(0) - get_global_offset(0);
      uint axis = i < 5 ? 1 + i : UINT_MAX;
      answers[i] = get_$function($axis);
  }
