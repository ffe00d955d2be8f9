about: A type has the size and alignment that OpenCL C gives it.
matrix:
  type:
    char3: {declared: char3, size: 4, alignment: 4}
    float3: {declared: float3, size: 16, alignment: 16}
    long16: {declared: long16, size: 128, alignment: 128}
    struct: {declared: "struct { char a; short8 b; char c; }", size: 48, alignment: 16}
    packed: {declared: "struct __attribute__((packed)) { char a; int b; short c; }", size: 7, alignment: 1}
    aligned: {declared: "struct { char a __attribute__((aligned(32))); }", size: 32, alignment: 32}
    union: {declared: "union { char a[9]; int2 b; }", size: 16, alignment: 8}
requires: device.int64 || $size != 128
buffers:
  result: {type: uint, count: 4, expect: [$size, $alignment, 0, 0]}
opencl_c: |
  typedef $declared Tested;
  typedef struct { char first; Tested second; } Holder;

  kernel void test(global uint *result)
  {
      local char odd[3];
      local Tested in_local;
      Holder holder;
      odd[result[0] % 3] = 1;
      result[0] = sizeof(Tested);
      result[1] = (private char *)&holder.second - &holder.first;
      result[2] = (uintptr_t)&in_local % $alignment;
      result[3] = (uintptr_t)&holder.second % $alignment;
  }
