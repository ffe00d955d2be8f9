about: The members around a three-component vector lie where the layout puts them.
tags: [smoke]
matrix:
  rule: [std430, std140, scalar, opencl]
local: 16
types:
  Particle: {charge: int, position: ivec3, mass: int, spin: "int[2]"}
buffers:
  before:
    type: Particle
    layout: $rule
    init: {charge: -i, position: "ivec3(1, 2, 3) + 10 * int(i)", mass: 500u + i, spin: 900u + 2u * i + j}
  after:
    type: Particle
    layout: $rule
    expect:
      charge: before[i].mass
      position: before[i].position.yzx
      mass: before[i].charge
      spin: before[i].spin[1u - j]
kernel: |
  void main() {
      uint i = invocation_index();
      // The member after the vector is written first, so a store of four components would show.
      after[i].mass = before[i].charge;
      after[i].position = before[i].position.yzx;
      after[i].charge = before[i].mass;
      after[i].spin[0] = before[i].spin[1];
      after[i].spin[1] = before[i].spin[0];
  }
