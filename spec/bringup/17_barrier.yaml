about: Adds a barrier, after which each invocation reads what another wrote.
local: 128
buffers:
  reversed: {type: uint, expect: 1127u - i}
kernel: |
  shared uint words[128];
  void main() {
      uint i = gl_LocalInvocationID.x;
      words[i] = 1000u + i;
      barrier();
      reversed[i] = words[127u - i];
  }
