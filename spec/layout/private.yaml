about: An invocation's own array is written and read by computed indices, and no other invocation's is touched.
matrix:
  type: [uint8_t, i8vec3, i16vec3, uint, vec3, uvec4, int64_t, dvec3]
  # Short arrays tend to live in registers, and long ones in memory.
  length: {short: 3u, long: 37u}
local: 19
groups: 2
buffers:
  source: {type: $type, count: 100, init: "random($type, 1u)"}
  places: {type: uvec2, init: "random(uvec2, 2u) % $length"}
  result:
    type: $type[2]
    expect: "source[j == 1u || places[i].x == places[i].y ? 99u : i + places[i].y]"
kernel: |
  void main() {
      uint i = invocation_index();
      $type own[$length];
      for (uint k = 0u; k < $length; k++)
          own[k] = source[i + k];
      own[places[i].x] = source[99];
      result[i][0] = own[places[i].y];
      result[i][1] = own[places[i].x];
  }
