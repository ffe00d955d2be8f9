about: Invocations that add to a shared counter each get another number, and each group has a counter of its own.
matrix:
  local: {prime: 37, cube: [4, 4, 4], largest: "min(kernel.max_group_size, device.max_local_x)"}
local: $local
groups: 3
buffers:
  tickets: {type: uint, expect: i, order: any}
kernel: |
  shared uint counter;

  void main() {
      if (gl_LocalInvocationIndex == 0u)
          counter = gl_WorkGroupID.x * gl_WorkGroupSize.x * gl_WorkGroupSize.y * gl_WorkGroupSize.z;
      barrier();
      tickets[invocation_index()] = atomicAdd(counter, 1u);
  }
