about: The determinant and inverse of a well-conditioned matrix are right to three digits; no API states their accuracy.
matrix:
  type:
    mat2: {scalar: float}
    mat3: {scalar: float}
    mat4: {scalar: float}
    dmat3: {scalar: double}
local: 16
buffers:
  a:
    type: $type
    init: $type(mat4(9) + mat4(random(ivec4, 1u) >> 30, random(ivec4, 2u) >> 30, random(ivec4, 3u) >> 30, random(ivec4, 4u) >> 30))
  determinants: {type: $scalar, expect: "determinant(a[i])", tolerance: {relative: 0.001}}
  inverses: {type: $type, expect: "inverse(a[i])", tolerance: {absolute: 0.0001}}
kernel: |
  void main() {
      uint i = invocation_index();
      determinants[i] = determinant(a[i]);
      inverses[i] = inverse(a[i]);
  }
