about: A three-component vector passed by value leaves the scalars on either side intact.
tags: [smoke]
values:
  first: {type: int, value: 11}
  middle: {type: ivec3, value: [22, -33, 44]}
  last: {type: int, value: 55}
buffers:
  seen: {type: int, count: 5, expect: [11, 22, -33, 44, 55]}
kernel: |
  void main() {
      seen[0] = first;
      seen[1] = middle.x;
      seen[2] = middle.y;
      seen[3] = middle.z;
      seen[4] = last;
  }
