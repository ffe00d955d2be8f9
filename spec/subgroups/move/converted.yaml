about: A float that was just made from an integer is broadcast as one from memory is.
matrix:
  form:
    float: {code: "uint r = uint(subgroupBroadcastFirst(float(gl_WorkGroupID.x)));"}
    halves:
      code: >-
        f16vec4 first = subgroupBroadcastFirst(f16vec4(i / 64u));
        uint r = uint(subgroupBallot(true) != uvec4(0)) * uint(first.x) + uint(first.w) - gl_WorkGroupID.x;
local: 64
groups: 2
buffers:
  result: {type: uint, expect: gl_WorkGroupID.x}
kernel: |
  void main() {
      uint i = invocation_index();
      $code
      result[i] = r;
  }
