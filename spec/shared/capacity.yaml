about: Every word of a large shared array is its own, up to the size that the device reports or 256 KiB.
matrix:
  # A little is left over at the limit, since an OpenCL driver may keep some for itself.
  bytes:
    1k: 1024u
    16k: 16384u
    limit: "clamp(device.max_shared_bytes - (device.opencl ? 1024u : 0u), 256u, 262144u)"
local: 64
groups: 3
constants:
  words: {type: uint, value: ($bytes) / 4u}
buffers:
  sums: {type: uint, expect: "sum(k, 0u, words / 64u, (k * 64u + 63u - i % 64u + i / 64u) * (k + 1u))"}
kernel: |
  shared uint tile[words];

  void main() {
      uint n = gl_LocalInvocationIndex, sum = 0u;
      for (uint k = n; k < words; k += 64u)
          tile[k] = k + gl_WorkGroupID.x;
      barrier();
      for (uint k = 0u; k < words / 64u; k++)
          sum += tile[k * 64u + 63u - n] * (k + 1u);
      sums[invocation_index()] = sum;
  }
