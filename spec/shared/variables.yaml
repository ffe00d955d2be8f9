about: Shared variables of different sizes and alignments do not overlap.
matrix:
  types:
    words: {first: uint, second: uvec3, third: uvec2}
    rising: {first: uint8_t, second: u16vec3, third: u64vec4}
    falling: {first: u64vec3, second: uint16_t, third: u8vec3}
local: 7
groups: 2
buffers:
  source: {type: uvec4, init: "random(uvec4, 1u)"}
  result:
    type: uvec3
    expect: uvec3($first(source[i / 7u * 7u + 6u - i % 7u]).x, $second(~source[i]).x, $third(source[i / 7u * 7u].wzyx).x)
kernel: |
  shared $first a[7];
  shared $third lone;
  shared $second b[7];

  void main() {
      uint i = invocation_index(), n = gl_LocalInvocationIndex;
      a[n] = $first(source[i]);
      b[6u - n] = $second(~source[i]);
      if (n == 0u)
          lone = $third(source[i].wzyx);
      barrier();
      result[i] = uvec3(a[6u - n].x, b[6u - n].x, lone.x);
  }
