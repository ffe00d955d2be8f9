about: A specialisation constant sizes arrays, bounds loops and chooses branches.
matrix:
  use:
    shared_array: {declared: "shared uint a[2u * length];", code: "a[n] = n; a[n + length] = 100u; barrier(); r = a[length - 1u - n] + a[2u * length - 1u];", value: 108u - i}
    private_array: {declared: "", code: "uint a[length]; for (uint k = 0u; k < a.length(); k++) a[k] = k * n; r = a[8u - n];", value: (8u - i) * i}
    switch: {declared: "", code: "switch (length) { case 1u: r = 1u; break; case 9u: r = n; break; default: r = 2u; }", value: i}
    vector: {declared: "const uvec3 v = uvec3(length, 2, length + 1u);", code: "r = v[n % 3u];", value: "uvec3(9, 2, 10)[i % 3u]"}
local: 9
constants:
  length: {type: uint, value: 9, specialize: true}
buffers:
  result: {type: uint, expect: $value}
kernel: |
  $declared

  void main() {
      uint n = invocation_index(), r;
      $code
      result[n] = r;
  }
