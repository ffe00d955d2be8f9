about: Votes are right where no lane, some or all agree, and inactive lanes have no say.
matrix:
  vote: [All, Any, AllEqual]
  lanes:
    full: {local: 128, guard: "", taken: true, test: "flags[i] != 0u"}
    partial: {local: 37, guard: "", taken: true, test: "flags[i] != 0u"}
    uniform: {local: 37, guard: "", taken: true, test: "gl_WorkGroupID.x % 2u == 0u"}
    # The lanes left out hold the opposite of those that vote.
    only_true: {local: 128, guard: if ($taken), taken: "twin[i] != 0u", test: "flags[i] != 0u"}
    only_false: {local: 128, guard: if ($taken), taken: "twin[i] == 0u", test: "flags[i] != 0u"}
local: $local
groups: 6
buffers:
  flags: {type: uint, init: "random(1u) % 64u < uint[](0, 1, 8, 56, 63, 64)[gl_WorkGroupID.x]"}
  twin: {type: uint, init: "flags[i]"}
  votes: {type: uint, written: $taken, active: $taken, expect: subgroup$vote($test)}
kernel: |
  void main() {
      uint i = invocation_index();
      $guard votes[i] = uint(subgroup$vote($test));
  }
