about: A tree of additions in shared memory sums each group, also where the data end within one.
matrix:
  type: [uint, float, uint64_t]
  local: {"2": 2, "37": 37, "128": 128, largest: "min(kernel.max_group_size, device.max_local_x)"}
exclude: {type: [float, uint64_t], local: ["2", largest]}
local: $local
groups: 3
buffers:
  terms: {type: $type, count: invocations - 1u, init: random(1u) % 1000u}
  sums:
    type: $type
    count: 3
    expect: sum(k, i * invocations / 3u, min((i + 1u) * invocations / 3u, invocations - 1u), terms[k])
kernel: |
  #include "group.glsl"

  shared $type tile[size];

  void main() {
      uint n = gl_LocalInvocationIndex;
      tile[n] = own_element() < terms.length() ? terms[own_element()] : $type(0);
      for (uint left = size; left > 1u; left = (left + 1u) / 2u) {
          barrier();
          if (n < left / 2u)
              tile[n] += tile[n + (left + 1u) / 2u];
      }
      if (n == 0u)
          sums[gl_WorkGroupID.x] = tile[0];
  }
