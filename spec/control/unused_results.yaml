about: A compiler drops work whose results go nowhere, and what is left runs.
values:
  pair: {type: ivec2, value: ivec2(1)}
types:
  Record: {words: uvec4}
buffers:
  records: {type: Record, init: {words: uvec4(1)}}
  result: {type: uint, expect: 1}
kernel: |
  Record copy;
  void main() {
      copy = records[invocation_index() % 16u];
      uint rest = pair.y % 1;
      uvec2 high, low;
      umulExtended(~copy.words.wy, records[invocation_index() % 16u].words.yw, high, low);
      vec4 product = vec2(1).yx * transpose(mat2x4(1));
      result[0] = 1u;
  }
