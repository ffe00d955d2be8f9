about: Work-items that have returned, or that skip a branch, take no part, with or without optimisation.
matrix:
  # The result is the sum of `term` over the active work-items k of the subgroup.
  operation:
    ballot: {extension: ballot, call: sub_group_ballot(1).x, term: "1u << final(seats)[k].y"}
    first: {extension: ballot, call: "sub_group_broadcast_first(terms[i])", term: "terms[k] * uint(final(seats)[k].y == $first)"}
    all: {extension: non_uniform_vote, call: "!!sub_group_non_uniform_all(terms[i] > 0 && $stays)", term: uint(k == i)}
    elect: {extension: non_uniform_vote, call: "!!sub_group_elect()", term: "uint(k == i && final(seats)[k].y == $first)"}
    reduce: {extension: non_uniform_arithmetic, call: "sub_group_non_uniform_reduce_add(terms[i])", term: "terms[k]"}
  flow:
    after_return: {guard: "if (!($stays)) return;", stays: lane < 6u, first: 0u}
    in_branch: {guard: if ($stays), stays: lane - 1u < 6u, first: 1u}
  build:
    optimised: {options: ""}
    unoptimised: {options: -cl-opt-disable}
extensions: [cl_khr_subgroup_$extension]
requires: device.api_version >= 300u
local: 32
buffers:
  terms: {type: uint, init: random(1u) % 1000u + 1u}
  # The subgroup and the lane. Lanes count from 0 without a gap, so some work-item is active.
  seats:
    type: uvec2
    satisfies: >-
      final(seats)[i].y == sum(k, 0u, invocations,
          uint(final(seats)[k].x == final(seats)[i].x && final(seats)[k].y < final(seats)[i].y))
  results:
    type: uint
    init: 77
    satisfies: >-
      final(results)[i] == (final(seats)[i].y - $first >= 6u ? 77u : sum(k, 0u, invocations,
          final(seats)[k].x == final(seats)[i].x && final(seats)[k].y - $first < 6u ? $term : 0u))
build_options: -cl-std=CL3.0 $options
opencl_c: |
  // A name for each kernel, for the reason given in ids/opencl/function.yaml.
  kernel void test_${operation}_${flow}_$build(global uint *terms, global uint2 *seats, global uint *results) {
      size_t i = get_local_id(0);
      uint lane = get_sub_group_local_id();
      seats[i] = (uint2)(get_sub_group_id(), lane);
      $guard
      results[i] = $call;
  }
