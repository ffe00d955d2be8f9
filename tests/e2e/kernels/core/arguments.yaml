about: Values, uniform buffers and the lengths of buffers reach a helper.
local: 6
types:
  Tuning: {bias: ivec3, gain: int, taps: 'int[3]'}
values:
  wanted: {type: bool, value: true}
  corner: {type: ivec3, value: [1, 2, 3]}
  tuning: {type: Tuning, value: {bias: [4, 5, 6], gain: 7, taps: [8, 9, 0]}}
  unused: {type: float, value: 0.5}
  table: {type: 'int[3]', value: [10, 20, 30]}
buffers:
  padded: {type: int, kind: uniform, layout: std140, count: 6, init: 100u * i}
  packed: {type: ivec4, kind: uniform, layout: std140, count: 2, init: 'ivec4(i, 1, 2, 3)'}
  spare: {type: vec3, count: 11, init: vec3(0)}
  found:
    type: ivec4
    expect: ivec4(corner[i % 3u] + tuning.bias.z * tuning.gain, tuning.taps[i % 2u] + table[i % 3u],
                  padded[5u - i] + packed[i % 2u][i % 4u], 1106)
kernel: |
  ivec4 gather(uint i) {
      int all[6] = padded;
      ivec4 both[2] = packed;
      Tuning copy = tuning;
      return ivec4(corner[i % 3u] + copy.bias.z * tuning.gain, tuning.taps[i % 2u] + table[i % 3u],
                   all[5u - i] + both[i % 2u][i % 4u], 100 * spare.length() + found.length());
  }

  void main() {
      if (wanted)
          found[invocation_index()] = gather(invocation_index());
  }
