about: Narrow stores and atomics through one block of shared memory change only their part of another's words.
matrix:
  store:
    bytes: {members: "uint8_t parts[256];", code: "parts[4u * n + n % 4u] = uint8_t(n + 1u);", value: (i % 64u + 1u) << i % 4u * 8u}
    halves: {members: "uint16_t parts[128];", code: "parts[2u * n + n % 2u] = uint16_t(n + 1u);", value: (i % 64u + 1u) << i % 2u * 16u}
    atomics: {members: "ivec2 parts[32];", code: "atomicAdd(parts[n % 32u].y, 3);", value: i % 2u * 6u}
local: 64
groups: 8
buffers:
  loaded: {type: uint, expect: $value}
kernel: |
  #extension GL_EXT_shared_memory_block : require
  shared Words { uint at[64]; } words;
  shared Parts { $members };

  void main() {
      uint n = gl_LocalInvocationIndex;
      words.at[n] = 0u;
      barrier();
      $code
      barrier();
      loaded[invocation_index()] = words.at[n];
  }
