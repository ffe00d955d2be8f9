entry: second
build_options: -DOFFSET=100
values:
  given: {type: ivec3, value: [1, 2, 3]}
buffers:
  seen: {type: int, expect: "device.opencl ? 103 : 3"}
kernel: |
  #version 450
  void main() { seen[0] = given.z; }
opencl_c: |
  kernel void first(global int *seen, int3 given) { seen[0] = 0; }
  kernel void second(global int *seen, int3 given) { seen[0] = OFFSET + given.z; }
