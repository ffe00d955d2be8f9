about: In OpenCL's full profile a zero has the sign that IEEE 754 gives it, which shortcuts such as x + 0 = x would lose.
requires: [device.full_profile, device.inf_nan]
local: 4
buffers:
  a: {type: float, init: [0.0, -0.0, 0.25, -0.25]}
  sums: {type: uvec4, expect: [[0, 1, 0, 0], [0, 0, 0, 0], [0, 1, 1, 0], [1, 0, 0, 0]]}
  others: {type: uvec4, expect: [[0, 0, 0, 0], [1, 0, 1, 1], [0, 0, 0, 0], [1, 0, 1, 1]]}
kernel: |
  void main() {
      uint i = invocation_index();
      sums[i] = floatBitsToUint(vec4(a[i] + 0.0, -a[i], 0.0 - a[i], a[i] - a[i])) >> 31;
      others[i] = floatBitsToUint(vec4(a[i] * 0.0, abs(a[i]), ceil(a[i]), trunc(a[i]))) >> 31;
  }
