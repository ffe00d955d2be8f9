about: Where a device promises denormals, they are neither read nor written as zero.
requires: [device.opencl, device.denormal$bits]
matrix:
  type:
    float16_t: {bits: 16, vector: f16vec4}
    float: {bits: 32, vector: vec4}
    double: {bits: 64, vector: dvec4}
local: 16
buffers:
  tiny: {type: $type, init: "edge($type, 18u) * $type(i * 2u + 2u)"}
  least_normal: {type: $type, init: "edge($type, 14u)"}
  result:
    type: $vector
    expect: $vector(tiny[i] + least_normal[i], least_normal[i] - tiny[i], tiny[i] * $type(0.5), tiny[i] > $type(0))
kernel: |
  void main() {
      uint i = invocation_index();
      result[i] = $vector(tiny[i] + least_normal[i], least_normal[i] - tiny[i], tiny[i] * $type(0.5), tiny[i] > $type(0));
  }
