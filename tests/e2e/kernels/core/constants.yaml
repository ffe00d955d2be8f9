about: Specialised constants, what is computed from them, and constant tables keep their values.
local: 4
constants:
  size: {type: int, value: 5, specialize: true}
  shift: {type: int, value: -9, specialize: true}
  scale: {type: float, value: 0.1, specialize: true}
  enabled: {type: bool, value: false, specialize: true}
buffers:
  folded:
    type: int[8]
    count: 1
    expect: [[11, -3, -1, 2, 1, 5, -2147483648, 55]]
  looked_up: {type: uvec2, expect: 'uvec2(floatBitsToUint(scale), 10u * i + 3u)'}
kernel: |
  struct Entry { uint key; uvec2 parts[2]; };
  const Entry entries[2] = Entry[](Entry(1u, uvec2[](uvec2(3u, 13u), uvec2(0u))),
                                   Entry(2u, uvec2[](uvec2(23u, 33u), uvec2(0u))));
  const int length = 2 * size + 1;
  const ivec3 spread = ivec3(shift, size, 1);
  const ivec2 turned = spread.yx + ivec2(0, 1);
  shared int scratch[length];

  void main() {
      uint i = invocation_index();
      looked_up[i] = uvec2(floatBitsToUint(scale), entries[i / 2u].parts[0][i % 2u]);
      if (i != 0u)
          return;
      int total = 0;
      for (int k = 0; k < length; k++)
          scratch[k] = k;
      for (int k = 0; k < scratch.length(); k++)
          total += scratch[k];
      folded[0] = int[](length, shift >> 2, shift / size, enabled ? 1 : 2, int(uint(shift) > 5u),
                        turned.x, -2147483647 - 1, total);
  }
