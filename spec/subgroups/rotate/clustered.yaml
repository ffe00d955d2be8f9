about: A clustered rotation goes around within each cluster, also in a branch that whole clusters take.
matrix:
  cluster: [1, 2, 4, 8, 32]
  flow:
    straight: {taken: "true"}
    branch: {taken: "gl_SubgroupInvocationID / ${cluster}u % 2u == 0u"}
requires: kernel.subgroup_size >= ${cluster}u
local: 128
groups: 5
buffers:
  deltas: {type: uint, count: 5, init: [0, 1, 2, 7, 37]}
  given: {type: uint, init: random(1u)}
  rotated:
    type: uint
    written: $taken
    active: $taken
    ignore: subgroupAdd(1u) % ${cluster}u != 0u
    expect: "subgroupClusteredRotate(given[i], deltas[gl_WorkGroupID.x], ${cluster}u)"
kernel: |
  #extension GL_KHR_shader_subgroup_rotate : require

  void main() {
      uint i = invocation_index();
      if ($taken)
          rotated[i] = subgroupClusteredRotate(given[i], deltas[gl_WorkGroupID.x], ${cluster}u);
  }
