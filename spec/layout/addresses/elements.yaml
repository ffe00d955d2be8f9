about: A kernel loads and stores through the addresses that its values give.
matrix:
  type: [uint, uint8_t, f16vec3, vec3, uvec4, dvec2, mat3x2]
  layout: [std430, scalar]
  memory: [mapped, staged]
exclude:
  - {type: [uint, uint8_t, uvec4, dvec2, mat3x2], layout: scalar}
  - {type: [uint8_t, f16vec3, vec3, dvec2, mat3x2], memory: staged}
local: 32
groups: 3
values:
  from: {type: uint64_t, value: address.source}
  to: {type: uint64_t, value: address.target}
buffers:
  source: {type: $type, layout: $layout, memory: $memory, addressed: true, init: $type(i + 1u)}
  target: {type: $type, layout: $layout, memory: $memory, addressed: true, expect: "source[95u - i]"}
kernel: |
  #extension GL_EXT_buffer_reference : require
  layout(buffer_reference, $layout) buffer Elements { $type at[]; };

  void main() {
      uint i = invocation_index();
      Elements(to).at[i] = Elements(from).at[95u - i];
  }
