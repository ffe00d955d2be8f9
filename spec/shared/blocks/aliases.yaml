about: Blocks in shared memory lie over one another, so what is stored through one is loaded through another.
matrix:
  view:
    vectors: {members: "uvec4 quads[16];", load: "view.quads[n / 4u][n % 4u]", word: n}
    floats: {members: "float floats[64];", load: "floatBitsToUint(view.floats[n])", word: n}
    bytes:
      members: "uint8_t bytes[256];"
      load: "pack32(u8vec4(view.bytes[4u * n], view.bytes[4u * n + 1u], view.bytes[4u * n + 2u], view.bytes[4u * n + 3u]))"
      word: n
    halves: {members: "u16vec2 pairs[64];", load: "pack32(view.pairs[n])", word: n}
    longs: {members: "uint64_t longs[32];", load: "uint(view.longs[n / 2u] >> n % 2u * 32u)", word: n}
    offset: {members: "layout(offset = 48) uint later[52];", load: "view.later[n % 52u]", word: 12u + n % 52u}
    three_vectors: {members: "uvec3 triples[16];", load: "view.triples[n / 4u][n % 3u]", word: n / 4u * 4u + n % 3u}
    rows:
      members: "layout(row_major) mat4 matrices[4];"
      load: "floatBitsToUint(view.matrices[n / 16u][n / 4u % 4u][n % 4u])"
      word: n / 16u * 16u + n % 4u * 4u + n / 4u % 4u
local: 64
groups: 3
buffers:
  given: {type: uint, init: "floatBitsToUint(random(float, 1u))"}
  loaded: {type: uint, expect: "fold(n, 63u - i % 64u, 64u - i % 64u, none, 0u, given[i / 64u * 64u + $word])"}
kernel: |
  #extension GL_EXT_shared_memory_block : require
  shared Words { uint words[64]; };
  layout(std430) shared View { $members } view;

  void main() {
      words[gl_LocalInvocationIndex] = given[invocation_index()];
      barrier();
      uint n = 63u - gl_LocalInvocationIndex;
      loaded[invocation_index()] = $load;
  }
