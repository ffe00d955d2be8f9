about: Two floats are packed as halves, each one of the two around it (on OpenCL the nearer one), and unpacked exactly.
local: 64
groups: 4
buffers:
  halves: {type: uint, init: "packFloat2x16(random(f16vec2, 1u))"}
  exact: {type: vec2, init: "vec2(random(f16vec2, 2u))"}
  between: {type: vec2, init: "uniform(3u, vec2(0.01, -60000), vec2(10, -1))"}
  unpacked: {type: vec2, expect: "unpackHalf2x16(halves[i])"}
  packed: {type: uint, expect: "packHalf2x16(exact[i])"}
  near:
    type: uint
    satisfies: >-
      device.opencl ? unpackHalf2x16(final(near)[i]) == vec2(rounded(f16vec2(between[i]))) :
      all(lessThan(abs(unpackHalf2x16(final(near)[i]) - between[i]), vec2(ulp(f16vec2(between[i])))))
kernel: |
  void main() {
      uint i = invocation_index();
      unpacked[i] = unpackHalf2x16(halves[i]);
      packed[i] = packHalf2x16(exact[i]);
      near[i] = packHalf2x16(between[i]);
  }
