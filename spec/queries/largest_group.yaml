about: The largest group that the driver reports for a kernel really runs, as one group.
tags: [queries]
matrix:
  shape:
    x: ["min(kernel.max_group_size, device.max_local_x)", 1, 1]
    y: [1, "min(kernel.max_group_size, device.max_local_y)", 1]
    z: [1, 1, "min(kernel.max_group_size, device.max_local_z)"]
    wide: ["min(kernel.max_group_size, 16u)", "max(kernel.max_group_size / 16u, 1u)", 1]
# Some devices report billions, which no launch could check.
requires: device.max_group_size <= 65536u
local: $shape
buffers:
  counted: {type: uint, expect: invocations}
kernel: |
  shared uint arrived;

  void main() {
      if (gl_LocalInvocationIndex == 0u)
          arrived = 0u;
      barrier();
      atomicAdd(arrived, 1u);
      barrier();
      counted[invocation_index()] = arrived;
  }
