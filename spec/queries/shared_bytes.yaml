about: A kernel can fill as much shared memory as the device reports, up to 64 KiB.
tags: [queries]
constants:
  # OpenCL counts what the driver itself needs against the limit, so some is left over for that.
  words:
    type: uint
    value: "clamp(device.max_shared_bytes - (device.opencl ? 512u : 0u), 4u, 65536u) / 4u"
local: 16
buffers:
  seen: {type: uint, count: words, expect: 7u * (words - 1u - i) + 1u}
kernel: |
  shared uint store[words];

  void main() {
      for (uint k = gl_LocalInvocationIndex; k < words; k += 16u)
          store[k] = 7u * k + 1u;
      barrier();
      for (uint k = gl_LocalInvocationIndex; k < words; k += 16u)
          seen[k] = store[words - 1u - k];
  }
