about: The subgroups' sums, passed through shared memory, add up to the group's.
matrix:
  size: [37, 128]
local: $size
groups: 3
buffers:
  terms: {type: uint, init: random(1u)}
  totals: {type: uint, expect: "sum(k, 0u, ${size}u, terms[gl_WorkGroupID.x * ${size}u + k])"}
kernel: |
  shared uint parts[$size];
  void main() {
      uint part = subgroupAdd(terms[invocation_index()]);
      if (subgroupElect())
          parts[gl_SubgroupID] = part;
      barrier();
      uint total = 0u;
      for (uint k = 0u; k < gl_NumSubgroups; k++)
          total += parts[k];
      totals[invocation_index()] = total;
  }
