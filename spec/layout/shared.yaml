about: Structs in shared memory keep every member apart, whether stored whole or member by member.
matrix:
  component:
    uint8: {scalar: uint8_t, vector: u8vec}
    int16: {scalar: int16_t, vector: i16vec}
    half: {scalar: float16_t, vector: f16vec}
    uint: {scalar: uint, vector: uvec}
    double: {scalar: double, vector: dvec}
  width: {x1: $scalar, x2: "${vector}2", x3: "${vector}3", x4: "${vector}4"}
local: 21
groups: 2
types:
  Record: {before: $scalar, middle: $width, after: $scalar}
buffers:
  source: {type: Record, init: "Record(random($scalar, 1u), random($width, 2u), random($scalar, 3u))"}
  records: {type: Record, expect: "source[i / 21u * 21u + (i + 1u) % 21u]"}
  middles: {type: $width, expect: "source[i / 21u * 21u + (i + 8u) % 21u].middle"}
kernel: |
  shared Record whole[21];
  shared $width bare[21];

  void main() {
      uint i = invocation_index(), n = gl_LocalInvocationIndex;
      whole[n].after = source[i].after;
      whole[n].before = source[i].before;
      whole[n].middle = source[i].middle;
      bare[n] = source[i].middle;
      barrier();
      records[i] = whole[(n + 1u) % 21u];
      middles[i] = bare[(n + 8u) % 21u];
  }
