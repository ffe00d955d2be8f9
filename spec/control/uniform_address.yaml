about: An access at an address that all invocations agree on works when only some of them, and not the first, make it.
matrix:
  access:
    storage_load: {code: "r = table[k];", value: "table[$k]"}
    uniform_load: {code: "r = constants[k];", value: "constants[$k]"}
    shared_load: {code: "r = tile[k];", value: "~table[$k]"}
    private_load: {code: "r = own[k];", value: i * ($k + 1u)}
  place:
    branch: {start: "uint k = two; if (n != 0u)", k: 2u, runs: i % 4u != 0u}
    last_round: {start: "for (uint k = 0u; k <= n; k++)", k: (i % 4u), runs: true}
local: 20
values:
  two: {type: uint, value: 2}
buffers:
  numbers: {type: uint, init: i % 4u}
  table: {type: uint, count: 4, init: random(1u)}
  constants: {type: uint, kind: uniform, count: 4, init: random(2u)}
  result: {type: uint, expect: "$runs ? $value : 0u"}
kernel: |
  shared uint tile[4];

  void main() {
      uint i = invocation_index(), n = numbers[i], r = 0u, own[4] = {i, 2u * i, 3u * i, 4u * i};
      if (i < 4u)
          tile[i] = ~table[i];
      barrier();
      $start
          $code
      result[i] = r;
  }
