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
  axis:
    constant: {call: "axis == 0 ? get_$function(0) : axis == 1 ? get_$function(1) : get_$function(2)"}
    chosen: {call: get_$function(axis)}
  dimensions:
    1d: {local: 5, groups: 3, x: 2, y: 0, z: 0}
    3d: {local: [5, 3, 2], groups: [3, 2, 4], x: 2, y: 7, z: 11}
exclude: {axis: chosen, dimensions: 1d}
local: $local
groups: $groups
offset: [$x, $y, $z]
buffers:
  axes: {type: uint, init: random(1u) % 3u}
  seen: {type: uint, expect: "($value)[axes[i]]"}
opencl_c: |
  #define ID(axis) (get_global_id(axis) - get_global_offset(axis))
  // A name for each kernel. If one does not load, PoCL 7.1 runs an earlier one of the same name,
  // and crashes 128 kernels later, in a case that has no part in it.
  kernel void test_${function}_$axis(global uint *axes, global uint *seen) {
      size_t i = ID(0) + 15 * (ID(1) + 6 * ID(2));
      uint axis = axes[i];
      seen[i] = $call;
  }
