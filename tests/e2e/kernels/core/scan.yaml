about: Barriers in a helper's loop order shared memory, and buffers after a memory barrier.
local: 16
groups: 2
buffers:
  terms: {type: uint, init: random(1u) % 100u, qualifiers: [readonly]}
  sums: {type: uint, qualifiers: [coherent], expect: 'sum(k, i / 16u * 16u, i + 1u, terms[k])'}
  mirrored: {type: uint, expect: 'sum(k, i / 16u * 16u, (i ^ 15u) + 1u, terms[k])'}
kernel: |
  shared uint tile[gl_WorkGroupSize.x];

  uint scan(uint lane, uint value) {
      tile[lane] = value;
      for (uint reach = 1u; reach < 16u; reach *= 2u) {
          barrier();
          uint before = lane >= reach ? tile[lane - reach] : 0u;
          barrier();
          tile[lane] += before;
      }
      return tile[lane];
  }

  void main() {
      uint i = invocation_index();
      sums[i] = scan(gl_LocalInvocationIndex, terms[i]);
      memoryBarrierBuffer();
      barrier();
      mirrored[i] = sums[i ^ 15u];
  }
