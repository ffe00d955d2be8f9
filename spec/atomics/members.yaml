about: An atomic operation on a member or component reaches just that one.
matrix:
  layout: [std430, std140, scalar, opencl]
local: 24
groups: 2
types:
  Record: {tag: uint, vector: ivec3, count: uint, slots: "uint[3]"}
buffers:
  records:
    type: Record
    count: 4
    layout: $layout
    init: {tag: 9, vector: 0, count: 100, slots: j}
    expect: {vector: "ivec3(0, -44 - int(i), 0)", count: 112, slots: j + 8u}
kernel: |
  void main() {
      uint i = invocation_index();
      atomicMin(records[i % 4u].vector.y, -int(i));
      atomicAdd(records[i % 4u].count, 1u);
      atomicAdd(records[i % 4u].slots[i % 3u], 2u);
  }
