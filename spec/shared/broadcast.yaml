about: What one invocation stores in a shared variable is seen by the whole group, in every round.
matrix:
  type: [uint, uvec3, uint8_t, double]
  writer: {first: 0u, last: 69u, moving: (k * 29u + 40u) % 70u}
exclude: {type: [uvec3, uint8_t, double], writer: [first, last]}
local: 70
groups: 2
buffers:
  source: {type: $type, init: "random($type, 1u)"}
  result: {type: "$type[3]", expect: "fold(k, j, j + 1u, seen, $type(0), source[i / 70u * 70u + ($writer + k) % 70u])"}
kernel: |
  shared $type message;

  void main() {
      for (uint k = 0u; k < 3u; k++) {
          if (gl_LocalInvocationIndex == $writer)
              message = source[gl_WorkGroupID.x * 70u + ($writer + k) % 70u];
          barrier();
          result[invocation_index()][k] = message;
          barrier();
      }
  }
