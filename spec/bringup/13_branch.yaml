about: Adds a branch that only some invocations take.
local: 8
buffers:
  taken: {type: uint, init: [1, 0, 0, 1, 1, 0, 1, 0]}
  ids: {type: uint, written: "taken[i] != 0u", expect: i}
kernel: |
  void main() {
      uint i = gl_GlobalInvocationID.x;
      if (taken[i] != 0u)
          ids[i] = i;
  }
