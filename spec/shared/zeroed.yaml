about: Shared memory with an initialiser starts as zero in every group, whatever earlier groups and launches left there.
matrix:
  type: [uint, bool, uint8_t, f16vec3, vec3, dvec2, mat3]
  # Fewer elements than invocations, more, and a number that they do not divide.
  length: [5, 201]
local: 48
groups: 24
types:
  Pair: {first: $type, last: $type}
buffers:
  found: {type: Pair, count: 24 * $length, expect: "Pair($type(0), $type(0))"}
kernel: |
  #extension GL_EXT_null_initializer : require
  shared $type lone = {};
  shared $type tile[$length] = {};

  void main() {
      for (uint k = gl_LocalInvocationIndex; k < $length; k += 48u)
          found[gl_WorkGroupID.x * $length + k] = Pair(lone, tile[$length - 1 - k]);
      barrier();
      for (uint k = gl_LocalInvocationIndex; k < $length; k += 48u)
          tile[k] = $type(1);
      if (gl_LocalInvocationIndex == 0u)
          lone = $type(1);
  }
steps: [{}, {}]
