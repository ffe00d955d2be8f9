about: A buffer that is only compared, and one with a tolerance.
local: 8
buffers:
  hashes: {type: uint, compare: true}
  roots: {type: float, expect: sqrt(float(i + 1u)), tolerance: {ulp: 8}}
kernel: |
  void main() {
      uint i = invocation_index();
      hashes[i] = (i ^ i >> 1) * 0x2c1b3c6du;
      roots[i] = sqrt(float(i + 1u));
  }
