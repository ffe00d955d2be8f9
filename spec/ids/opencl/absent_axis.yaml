about: For an axis past the third, sizes are 1, and ids and offsets are 0.
matrix:
  function:
    global_id: {default: 0}
    local_id: {default: 0}
    group_id: {default: 0}
    global_size: {default: 1}
    local_size: {default: 1}
    num_groups: {default: 1}
    global_offset: {default: 0}
  axis:
    constant: 3
    chosen: axes[i]
local: 2
groups: 2
offset: 3
buffers:
  axes: {type: uint, init: [3, 4, 256, 0xffffffff]}
  seen: {type: uint, expect: $default}
opencl_c: |
  kernel void test(global uint *axes, global uint *seen) {
      size_t i = get_global_id(0) - 6;
      seen[i] = get_$function($axis);
  }
