about: A uniform buffer's members are read at their offsets, by an index that is constant, the same in a group, or each invocation's own.
matrix:
  type:
    uint8: {member: uint8_t, small: uint8_t}
    i8vec3: {small: int8_t, member: i8vec3}
    i16vec2: {small: int16_t, member: i16vec2}
    f16vec3: {small: float16_t, member: f16vec3}
    int: {small: int, member: int}
    vec2: {small: float, member: vec2}
    ivec3: {small: int, member: ivec3}
    uvec4: {small: uint, member: uvec4}
    int64: {small: int, member: int64_t}
    dvec3: {small: float, member: dvec3}
  layout: [std140, std430, scalar, opencl]
exclude:
  - {type: [uint8, int, int64], layout: scalar}
  - {type: [ivec3, uvec4, dvec3], layout: std430}
local: 5
groups: 3
types:
  Record: {before: $small, middle: $member, after: $small}
buffers:
  records:
    type: Record
    kind: uniform
    layout: $layout
    init: Record(random($small, 1u), random($member, 2u), random($small, 3u))
  middles:
    type: $member[3]
    expect: records[uvec3(3, i / 5u, i)[j]].middle
  ends:
    type: $small[2]
    expect: "j == 0u ? records[i].before : records[i].after"
kernel: |
  void main() {
      uint i = invocation_index();
      middles[i][0] = records[3].middle;
      middles[i][1] = records[gl_WorkGroupID.x].middle;
      middles[i][2] = records[i].middle;
      ends[i][0] = records[i].before;
      ends[i][1] = records[i].after;
  }
