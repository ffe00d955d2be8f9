about: Reductions and scans of integers use the right operation, width, sign and identity.
matrix:
  operation:
    add: {name: Add, terms: "random($type, 1u)"}
    # Odd factors never multiply out to zero.
    mul: {name: Mul, terms: "random($type, 1u) | $type(1)"}
    # By group: any bits, only the lower half differing, the top bit set, the top bit clear.
    min:
      name: Min
      terms: &ordered >-
        $type[](random($type, 1u), random($type, 1u) & ($type(1) << $bits / 2) - $type(1),
                random($type, 1u) | edge($type, 6), random($type, 1u) & edge($type, 8))[i / 128u]
    max: {name: Max, terms: *ordered}
    # Bits grow rarer from group to group, so that some survive in a subgroup of any size.
    and: {name: And, terms: "fold(k, 0u, i / 128u * 2u + 1u, b, $type(0), b | random($type, k))"}
    or: {name: Or, terms: "fold(k, 0u, i / 128u * 2u + 1u, b, ~$type(0), b & random($type, k))"}
    xor: {name: Xor, terms: "random($type, 1u)"}
  form:
    reduce: {call: "subgroup$name(terms[i])", least: 1u, guard: "", taken: true}
    inclusive: {call: "subgroupInclusive$name(terms[i])", least: 1u, guard: "", taken: true}
    exclusive: {call: "subgroupExclusive$name(terms[i])", least: 1u, guard: "", taken: true}
    clustered: {call: "subgroupClustered$name(terms[i], 4u)", least: 4u, guard: "", taken: true}
    reduce_in_branch:
      call: subgroup$name(terms[i])
      least: 1u
      guard: if ($taken)
      taken: flags[i] != 0u
    exclusive_in_branch:
      call: subgroupExclusive$name(terms[i])
      least: 1u
      guard: if ($taken)
      taken: flags[i] != 0u
  type:
    int8_t: {bits: 8}
    uint8_t: {bits: 8}
    int16_t: {bits: 16}
    uint16_t: {bits: 16}
    int: {bits: 32}
    uint: {bits: 32}
    int64_t: {bits: 64}
    uint64_t: {bits: 64}
# The sign changes the opcode of min and max only.
exclude:
  operation: [add, mul, and, or, xor]
  form: [inclusive, exclusive, clustered, reduce_in_branch, exclusive_in_branch]
  type: [int8_t, int16_t, int, int64_t]
requires: kernel.subgroup_size >= $least
local: 128
groups: 4
buffers:
  flags: {type: uint, init: random(9u) % 3u}
  terms: {type: $type, init: $terms}
  results: {type: $type, written: $taken, active: $taken, expect: $call}
kernel: |
  void main() {
      uint i = invocation_index();
      $guard results[i] = $call;
  }
