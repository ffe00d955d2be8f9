about: A group may skip a loop that has a barrier on one side of a branch, or go round it.
local: 8
groups: [1, 3]
buffers:
  rounds: {type: uint, expect: gl_WorkGroupID.y}
kernel: |
  void main() {
      barrier();
      for (uint k = 0u; k < gl_WorkGroupID.y; k++) {
          if (k == 0u)
              barrier();
      }
      rounds[invocation_index()] = gl_WorkGroupID.y;
  }
