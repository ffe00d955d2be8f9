about: A type has the size and alignment that OpenCL C gives it.
matrix:
  type:
    char3: {declared: char3, size: 4, alignment: 4, limited: false}
    float3: {declared: float3, size: 16, alignment: 16, limited: false}
    long16: {declared: long16, size: 128, alignment: 128, limited: false}
    struct: {declared: "struct { char a; short8 b; char c; }", size: 48, alignment: 16, limited: false}
    packed: {declared: "struct __attribute__((packed)) { char a; int b; short c; }", size: 7, alignment: 1, limited: false}
    aligned: {declared: "struct { char a __attribute__((aligned(32))); }", size: 32, alignment: 32, limited: true}
    union: {declared: "union { char a[9]; int2 b; }", size: 16, alignment: 8, limited: false}
requires: device.int64 || $size != 128
buffers:
  result:
    type: uint
    count: 4
    # A compiler may limit what `aligned` gives, so any lower power of two is right, for the size
    # and the offset alike, and a variable may have any address.
    ignore: $limited && i >= 2u
    expect: >-
      $limited ? 1u << clamp(findMSB(final(result)[0]), 0, findMSB($alignment)) :
      uvec4($size, $alignment, 0, 0)[i]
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
