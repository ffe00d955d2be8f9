about: Each work-item function is right on the launch's axes, and gives its default on the others.
matrix:
  function:
    global_id: {value: gl_GlobalInvocationID}
    local_id: {value: gl_LocalInvocationID}
    group_id: {value: "gl_WorkGroupID - uvec3($x, $y, $z)"}
    global_size: {value: gl_NumWorkGroups * gl_WorkGroupSize}
    local_size: {value: gl_WorkGroupSize}
    num_groups: {value: gl_NumWorkGroups}
    global_offset: {value: "uvec3($x, $y, $z) * gl_WorkGroupSize"}
  dimensions:
    1d: {local: 5, groups: 3, x: 2, y: 0, z: 0}
    3d: {local: [5, 3, 2], groups: [3, 2, 4], x: 2, y: 7, z: 11}
local: $local
groups: $groups
offset: [$x, $y, $z]
buffers:
  axes: {type: uint, init: i % 3u}
  constant_axes: {type: uvec4, expect: "uvec4($value, 0)"}
  chosen_axis: {type: uint, expect: "($value)[axes[i]]"}
opencl_c: |
  kernel void test(global uint *axes, global uint4 *constant_axes, global uint *chosen_axis) {
      size_t i = 0;
      for (int axis = 2; axis >= 0; axis--)
          i = i * get_global_size(axis) + get_global_id(axis) - get_global_offset(axis);
      constant_axes[i] = (uint4)(get_$function(0), get_$function(1), get_$function(2), 0);
      chosen_axis[i] = get_$function(axes[i]);
  }
