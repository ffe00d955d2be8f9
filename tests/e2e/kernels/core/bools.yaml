about: Bools work in vectors, arrays, structs, shared memory and buffers.
local: 8
types:
  Flags: {one: bool, three: bvec3}
buffers:
  flags:
    type: Flags
    init: {one: i % 2u == 0u, three: 'notEqual(uvec3(i) & uvec3(1u, 2u, 4u), uvec3(0u))'}
    expect: {one: i % 2u == 1u, three: 'notEqual(uvec3(i ^ (1u << i % 3u)) & uvec3(1u, 2u, 4u), uvec3(0u))'}
  seen:
    type: uvec4
    expect: uvec4(i % 2u == 1u, (7u - i) / 2u % 2u, i == 7u, i == 3u)
kernel: |
  shared bool posted[8];
  shared bvec2 pairs[8];

  Flags flip(Flags given, const in uint which) {
      given.one = !given.one;
      given.three[which] = given.three[which] ^^ true;
      return given;
  }

  void main() {
      uint i = invocation_index();
      Flags before = flags[i];
      posted[i] = before.one;
      pairs[i].y = before.three.y;
      pairs[i].x = false;
      barrier();
      Flags three = Flags(false, bvec3(true, true, false));
      seen[i] = uvec4(posted[7u - i], any(pairs[7u - i]), all(before.three), before == three);
      flags[i] = flip(before, i % 3u);
  }
