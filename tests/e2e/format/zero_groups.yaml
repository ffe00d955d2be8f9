groups: [2, 0]
buffers:
  flag: {type: uint, count: 1, expect: 1, written: false}
kernel: |
  void main() { flag[0] = 1u; }
