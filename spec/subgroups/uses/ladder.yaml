about: A loop of shuffles, each fed by the last, gives what the built-in reduction or scan would.
matrix:
  shuffle:
    xor: {term: "subgroupShuffleXor(total, step)", counts: true, like: subgroupAdd}
    up:
      term: subgroupShuffleUp(total, step)
      counts: gl_SubgroupInvocationID >= step
      like: subgroupInclusiveAdd
requires: bitCount(kernel.subgroup_size) == 1
local: 128
buffers:
  terms: {type: uint, init: random(1u)}
  totals: {type: uint, ignore: subgroupAdd(1u) != gl_SubgroupSize, expect: "$like(terms[i])"}
kernel: |
  void main() {
      uint total = terms[invocation_index()];
      for (uint step = 1u; step < gl_SubgroupSize; step *= 2u) {
          uint term = $term;
          if ($counts)
              total += term;
      }
      totals[invocation_index()] = total;
  }
