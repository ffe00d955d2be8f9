about: Reductions and scans of floats are exact where no order of evaluation needs to round.
matrix:
  operation:
    # The terms fill as much of the significand as a sum of 128 leaves free.
    add: {name: Add, terms: "$type(random(int64_t, 1u) >> 71 - $digits) * $type(0.25)"}
    mul:
      name: Mul
      terms: >-
        $type(i % 17u == 1u ? 2.0 : i % 19u == 6u ? 0.5 : i % 37u == 3u ? 3.0 : 1.0) *
        $type(random(1u) % 2u == 0u ? 1 : -1)
    # One group is all positive and one all negative, which tells zero from the identity.
    min:
      name: Min
      terms: &ordered >-
        i / 128u == 1u ? abs(random($type, 1u)) :
        i / 128u == 2u ? -abs(random($type, 1u)) : random($type, 1u)
    max: {name: Max, terms: *ordered}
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
    float16_t: {digits: 11, infinities: device.inf_nan16}
    float: {digits: 24, infinities: device.inf_nan}
    double: {digits: 53, infinities: device.opencl}
requires: kernel.subgroup_size >= $least
local: 128
groups: 4
buffers:
  flags: {type: uint, init: random(9u) % 3u}
  terms: {type: $type, init: $terms}
  results:
    type: $type
    written: $taken
    active: $taken
    # The identity of min and max is an infinity, which GLSL cannot ask Vulkan to keep.
    ignore: "!$infinities && $taken && isinf($call)"
    expect: $call
kernel: |
  void main() {
      uint i = invocation_index();
      $guard results[i] = $call;
  }
