about: An operation involves the lanes that reach it together, and no others.
matrix:
  operation:
    ballot: subgroupBallot(terms[i] % 2u == 1u)
    elect: uvec4(subgroupElect())
    vote: >-
      uvec4(subgroupAny(rare[i] != 0u), subgroupAll(rare[i] == 0u), subgroupAllEqual(rare[i]), 0)
    first: uvec4(subgroupBroadcastFirst(terms[i]))
    reduce: uvec4(subgroupAdd(terms[i]))
    scan: uvec4(subgroupInclusiveAdd(terms[i]), subgroupExclusiveMax(terms[i]), 0, 0)
  flow:
    if:
      code: if (path == 1u) result = $operation;
      expect: "paths[i] == 1u ? $operation : uvec4(0)"
    # Equal arms must not be merged.
    if_else:
      code: if (path == 1u) result = $operation; else result = $operation;
      expect: "paths[i] == 1u ? $operation : $operation"
    nested:
      code: if (path != 0u) { if (terms[i] % 5u < 3u) result = $operation; }
      expect: "paths[i] != 0u && terms[i] % 5u < 3u ? $operation : uvec4(0)"
    switch:
      code: >-
        switch (path) { case 0u: result = $operation; break; case 2u: result = ~$operation; }
      expect: "paths[i] == 0u ? $operation : paths[i] == 2u ? ~$operation : uvec4(0)"
    after_return:
      code: results[i] = result; if (path == 0u) return; result = $operation;
      expect: "paths[i] != 0u ? $operation : uvec4(0)"
    helper:
      code: if (path == 1u) result = helper(i);
      expect: "paths[i] == 1u ? $operation : uvec4(0)"
    by_subgroup:
      code: if (gl_SubgroupID % 2u == 0u) result = $operation;
      expect: "gl_SubgroupID % 2u == 0u ? $operation : uvec4(0)"
    # It must not be moved into the only branch that uses it.
    before_branch:
      code: uvec4 early = $operation; if (path == 1u) result = early;
      expect: $operation * uint(paths[i] == 1u)
    # The result from inside must not be used again outside, nor the other way round.
    in_and_after:
      code: if (path == 1u) result = 3u * $operation; result += $operation;
      expect: "(paths[i] == 1u ? 3u * $operation : uvec4(0)) + $operation"
    before_and_in:
      code: result = $operation; if (path == 1u) result += 3u * $operation;
      expect: "$operation + (paths[i] == 1u ? 3u * $operation : uvec4(0))"
    # Its operands never change, but it must not be hoisted.
    branch_in_loop:
      code: >-
        for (uint k = 0u; k < rounds; k++) { if (path != k) result = 3u * result + $operation; }
      expect: "fold(k, 0u, rounds, r, uvec4(0), paths[i] != k ? 3u * r + $operation : r)"
    after_loop:
      code: for (uint k = 0u; k < path; k++) result += terms[k]; result += $operation;
      expect: sum(k, 0u, paths[i], terms[k]) + $operation
    # The whole group runs each round, so its lanes have met again at the start of the next.
    around_inner_loop:
      code: >-
        for (uint k = 0u; k < rounds; k++) { result = 3u * result + $operation;
        for (uint n = 0u; n < path + k; n++) { if (terms[n + i % 64u] % 4u == 0u) break; result.w++; } }
      expect: >-
        fold(k, 0u, rounds, r, uvec4(0), 3u * r + $operation + uvec4(0, 0, 0, sum(n, 0u, paths[i] + k,
        uint(sum(m, 0u, n + 1u, uint(terms[m + i % 64u] % 4u == 0u)) == 0u))))
    between_barriers:
      code: barrier(); if (path == 1u) result = $operation; barrier(); result ^= $operation;
      expect: "(paths[i] == 1u ? $operation : uvec4(0)) ^ $operation"
local: 128
groups: 6
values:
  rounds: {type: uint, value: 3}
buffers:
  terms: {type: uint, init: random(1u)}
  # Rarer from group to group, so that votes go both ways in subgroups of any size.
  rare: {type: uint, init: random(2u) % (2u << gl_WorkGroupID.x) == 0u}
  paths: {type: uint, init: random(3u) % 3u}
  results: {type: uvec4, expect: $expect}
kernel: |
  uvec4 helper(uint i) { return $operation; }
  void main() {
      uint i = invocation_index();
      uint path = paths[i];
      uvec4 result = uvec4(0);
      $code
      results[i] = result;
  }
