about: More values than a device has registers stay alive through a loop.
matrix:
  vectors: [8, 72]
local: 16
buffers:
  source: {type: uvec4, count: $vectors + 16, init: "random(uvec4, 1u)"}
  rounds: {type: uint, init: i % 3u}
  result:
    type: uvec4
    expect: sum(k, 0u, $vectors, fold(m, 0u, rounds[i], v, source[i + k], v * v.yzwx + m) * (k + 1u))
kernel: |
  void main() {
      uint i = invocation_index();
      uvec4 live[$vectors], sum = uvec4(0);
      [[unroll]] for (uint k = 0u; k < $vectors; k++)
          live[k] = source[i + k];
      for (uint m = 0u; m < rounds[i]; m++) {
          [[unroll]] for (uint k = 0u; k < $vectors; k++)
              live[k] = live[k] * live[k].yzwx + m;
      }
      [[unroll]] for (uint k = 0u; k < $vectors; k++)
          sum += live[k] * (k + 1u);
      result[i] = sum;
  }
