about: With robust access, a store or an atomic beyond the bound range changes nothing.
matrix:
  access:
    store: {type: uint, code: "target[at] = 200u;"}
    byte: {type: uint8_t, code: "target[at] = uint8_t(200);"}
    vector: {type: uvec4, code: "target[at] = uvec4(200);"}
    atomic: {type: uint, code: "atomicMax(target[at], 200u);"}
robust: true
local: 32
groups: 4
buffers:
  places: {type: uint, init: "i < 100u ? i : 1u << i % 16u + 6u"}
  target:
    type: $type
    count: 512
    range: {first: 256, count: 12}
    init: $type(i % 100u)
    written: i - 256u < 12u
    expect: $type(200)
kernel: |
  void main() {
      uint at = places[invocation_index()];
      $code
  }
