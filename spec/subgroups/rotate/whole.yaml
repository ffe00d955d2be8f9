about: A rotation gives each lane the value of the one so many lanes on, around the end of the subgroup.
matrix:
  type: [uint, float, bool, u8vec3, int16_t, float16_t, i64vec2, double]
  distance:
    constant: {delta: 3u}
    variable: {delta: "deltas[gl_WorkGroupID.x]"}
local: 128
groups: 6
buffers:
  deltas: {type: uint, count: 6, init: [0, 1, 2, 7, 31, 133]}
  given: {type: $type, init: "random($type, 1u)"}
  rotated:
    type: $type
    # A subgroup that is not full has lanes that nothing may read.
    ignore: subgroupAdd(1u) != gl_SubgroupSize
    expect: "subgroupRotate(given[i], $delta)"
kernel: |
  #extension GL_KHR_shader_subgroup_rotate : require

  void main() {
      uint i = invocation_index();
      rotated[i] = subgroupRotate(given[i], $delta);
  }
