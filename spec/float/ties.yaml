about: Where a device rounds to nearest, a result halfway between two floats goes to the even one.
requires: $promised
matrix:
  type:
    float16_t: {vector: f16vec3, large: 2048l, promised: device.round_nearest16}
    float: {vector: vec3, large: 16777216l, promised: device.round_nearest}
    double: {vector: dvec3, large: 9007199254740992l, promised: device.opencl}
local: 16
buffers:
  odd: {type: int, init: 2u * i + 1u}
  large: {type: $type, init: $type($large)}
  result:
    type: $vector
    expect: rounded($vector(large[i] + $type(odd[i]), -large[i] - $type(odd[i]), (large[i] / $type(2) + $type(odd[i])) * $type(3)))
kernel: |
  void main() {
      uint i = invocation_index();
      $type small = $type(odd[i]);
      result[i] = $vector(large[i] + small, -large[i] - small, (large[i] / $type(2) + small) * $type(3));
  }
