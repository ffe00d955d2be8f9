about: Invocations that store to different components of one vector lose nothing.
matrix:
  rule: [std430, scalar, opencl]
local: 12
buffers:
  triples: {type: uvec3, layout: $rule, count: 4, expect: 'uvec3(0u, 1u, 2u) + 3u * i'}
  quads: {type: uvec4, layout: $rule, count: 3, expect: 'uvec4(0u, 1u, 2u, 3u) + 4u * i'}
kernel: |
  shared uvec4 staged[3];

  void main() {
      uint i = invocation_index();
      triples[i / 3u][i % 3u] = i;
      if (i % 4u == 0u) staged[i / 4u].x = i;
      if (i % 4u == 1u) staged[i / 4u].yz = uvec2(i, i + 1u);
      if (i % 4u == 3u) staged[i / 4u].w = i;
      barrier();
      if (i % 2u == 0u && i < 6u) quads[i / 2u].xw = staged[i / 2u].xw;
      if (i % 2u == 1u && i < 6u) quads[i / 2u].zy = staged[i / 2u].zy;
  }
