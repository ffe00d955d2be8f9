about: Booleans in shared and private structs and arrays stay apart from each other and from their neighbours.
matrix:
  memory:
    shared: {qualifier: shared, owner: (i + 1u) % 16u, slot: (i + 1u) % 16u}
    private: {qualifier: "", owner: i, slot: i}
local: 16
buffers:
  bits: {type: uint, init: random(1u)}
  result: {type: uvec2, expect: "uvec2(bits[$owner] & 63u, bits[$owner])"}
kernel: |
  struct Flags { bool first; uint word; bvec3 three; bool pair[2]; };
  $qualifier Flags flags[16];

  void main() {
      uint i = invocation_index(), b = bits[i];
      flags[i] = Flags((b & 1u) != 0u, b, bvec3(b & uvec3(2, 4, 8)), bool[](bool(b & 16u), bool(b & 32u)));
      barrier();
      Flags f = flags[$slot];
      uvec3 three = uvec3(f.three) * uvec3(2, 4, 8);
      uint pair = uint(f.pair[0]) * 16u + uint(f.pair[1]) * 32u;
      result[i] = uvec2(uint(f.first) + three.x + three.y + three.z + pair, f.word);
  }
