about: The unaligned members of a packed struct are read and written byte for byte.
local: 9
buffers:
  bytes:
    type: uint8_t[7]
    init: random(j)
    expect: "j == 0u ? bytes[i][0] : j < 5u ? ~bytes[i][j] : bytes[i][j - 4u]"
opencl_c: |
  typedef struct __attribute__((packed)) { uchar tag; uint word; ushort low; } Record;

  kernel void test(global Record *bytes)
  {
      global Record *own = bytes + get_global_id(0);
      own->low = own->word;
      own->word = ~own->word;
  }
