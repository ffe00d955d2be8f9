about: The angle of a point is right in all four quadrants.
matrix:
  type:
    half: {vector: f16vec4, vulkan: 5, opencl: "(device.full_profile ? 2 : 3)"}
    float: {vector: vec4, vulkan: 4096, opencl: 6}
local: 64
groups: 4
buffers:
  y: {type: $vector, init: "uniform(1u, $vector(0.1), $vector(9)) * $vector(i % 2u == 0u ? 1 : -1)"}
  x: {type: $vector, init: "uniform(2u, $vector(0.1), $vector(9)) * $vector(i % 4u < 2u ? 1 : -1)"}
  angle: {type: $vector, expect: "atan(y[i], x[i])", tolerance: {ulp: "device.opencl ? $opencl : $vulkan"}}
kernel: |
  void main() {
      uint i = invocation_index();
      angle[i] = $vector(atan(y[i].x, x[i].x), atan(y[i].yzw, x[i].yzw));
  }
