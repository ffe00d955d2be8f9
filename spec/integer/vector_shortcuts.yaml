about: Where a compiler knows some components of a vector, or that they are equal, the others keep their values.
matrix:
  form:
    carry: {code: "uvec4 carry; uvec4 r = uaddCarry(uvec4(1), uvec4(1u, (gl_WorkGroupID.xx / 6).yyx), carry);", value: "uvec4(2, uvec3(1u + gl_WorkGroupID.x / 6u))"}
    sum: {code: "uvec4 r = uvec4(1) + uvec4(1u, (gl_WorkGroupID.xx / 6).yyx);", value: "uvec4(2, uvec3(1u + gl_WorkGroupID.x / 6u))"}
    least: {code: "u16vec2 one = u16vec2(1); uvec4 r = uvec4(mix(1.0, 4.0, bool(min(one >> 5, narrow[i].y).y)));", value: uvec4(1)}
    sign: {code: "uvec4 r = uvec4(abs(sign(dvec3(uvec3(i) & 31u) - dvec3(16))), 0);", value: "uvec4(uvec3(i != 16u), 0)"}
    sign_of_first: {code: "uvec4 r = uvec4(int(sign(float(uvec3(terms[i]) & 31u) - 16).x));", value: "uvec4(sign(int(i) - 16))"}
groups: 20
buffers:
  terms: {type: uint, init: i}
  narrow: {type: u16vec2, init: u16vec2(1u + i)}
  result: {type: uvec4, expect: $value}
kernel: |
  void main() {
      uint i = invocation_index();
      $code
      result[i] = r;
  }
