about: The group that a counter shows to be the last sees what the others stored before their memory barriers.
# OpenCL 1.2 promises nothing between groups, and in 3.0 it is optional.
requires: device.vulkan
matrix:
  fence: [memoryBarrierBuffer, memoryBarrier]
groups: 200
buffers:
  parts: {type: uint, qualifiers: [coherent], expect: i * i}
  finished: {type: uint, count: 1, qualifiers: [coherent], init: 0, expect: 200}
  total: {type: uint, count: 1, expect: "sum(k, 0u, 200u, k * k)"}
kernel: |
  void main() {
      uint i = invocation_index();
      parts[i] = i * i;
      $fence();
      if (atomicAdd(finished[0], 1u) != 199u)
          return;
      $fence();
      uint sum = 0u;
      for (uint k = 0u; k < 200u; k++)
          sum += parts[k];
      total[0] = sum;
  }
