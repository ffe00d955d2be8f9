about: Halves can be stored and converted without half arithmetic.
local: 8
buffers:
  halves: {type: f16vec3, layout: scalar, init: 'f16vec3(float(i) * 0.25, -2.0, 1024.0)'}
  doubled: {type: f16vec3, expect: 'f16vec3(vec3(halves[i]) * 2.0)'}
  first: {type: float16_t, expect: 'halves[i].x'}
kernel: |
  void main() {
      uint i = invocation_index();
      doubled[i] = f16vec3(vec3(halves[i]) * 2.0);
      first[i] = halves[i].x;
  }
