about: No group is lost or misnumbered where the count outgrows 8, 15 or 16 bits.
tags: [large]
matrix:
  axis:
    x: [$count, 1, 1]
    y: [1, $count, 1]
    z: [1, 1, $count]
  count: [257, 32767, 32768, 32769, 65535, 65536, 65537]
groups: $axis
buffers:
  ids: {type: uint, expect: i}
  counts: {type: uvec3, count: 1, expect: gl_NumWorkGroups}
kernel: |
  void main() {
      uint i = invocation_index();
      ids[i] = gl_WorkGroupID.x + gl_WorkGroupID.y + gl_WorkGroupID.z;
      if (i == $count - 1)
          counts[0] = gl_NumWorkGroups;
  }
