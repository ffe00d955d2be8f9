about: Counts gathered in bins at computed addresses are all there.
matrix:
  bins: [2, 61]
  route:
    direct: "atomicAdd(histogram[keys[i]], 1u);"
    by_group: |
      if (n < $bins) counts[n] = 0u;
      barrier();
      atomicAdd(counts[keys[i]], 1u);
      barrier();
      if (n < $bins) atomicAdd(histogram[n], counts[n]);
local: 64
groups: 16
buffers:
  keys: {type: uint, init: random(1u) % $bins}
  histogram: {type: uint, count: $bins, init: 0, expect: "sum(k, 0u, invocations, uint(keys[k] == i))"}
kernel: |
  shared uint counts[$bins];

  void main() {
      uint i = invocation_index(), n = gl_LocalInvocationIndex;
      $route
  }
