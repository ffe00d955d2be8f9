about: A loop runs all its rounds, however many it and the loops around it have.
matrix:
  rounds:
    "257": {outer: 1, inner: 257}
    "60000": {outer: 1, inner: 60000}
    "70000": {outer: 1, inner: 70000}
    200x200: {outer: 200, inner: 200}
    300x300: {outer: 300, inner: 300}
local: 2
buffers:
  bounds: {type: uvec2, init: "uvec2($outer, $inner)"}
  counted: {type: uint, expect: $outer * $inner}
  # A compiler can work the count out without looping, but not this.
  hashed: {type: uint, expect: "fold(k, 0u, $outer * $inner, x, i, x * x + k)"}
kernel: |
  void main() {
      uint i = invocation_index(), count = 0u, x = i;
      for (uint k = 0u; k < bounds[i].x; k++) {
          for (uint m = 0u; m < bounds[i].y; m++)
              x = x * x + count++;
      }
      counted[i] = count;
      hashed[i] = x;
  }
