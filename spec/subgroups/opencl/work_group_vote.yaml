about: Votes and broadcasts reach across a whole group, and no further.
matrix:
  function:
    any: {call: "work_group_any(terms[i] == 100) != 0", expect: i / 66u == 1u}
    all: {call: "work_group_all(terms[i] != 100) != 0", expect: i / 66u != 1u}
    # Any predicate but 0 is true.
    all_of_numbers: {call: "work_group_all(terms[i] - 100) != 0", expect: i / 66u != 1u}
    broadcast: {call: "work_group_broadcast(terms[i], 7, 2, 1)", expect: i / 66u * 66u + 62u}
extensions: [__opencl_c_work_group_collective_functions]
local: [11, 3, 2]
groups: [1, 1, 3]
buffers:
  terms: {type: int, init: i}
  results: {type: int, expect: $expect}
build_options: -cl-std=CL3.0
opencl_c: |
  kernel void test(global int *terms, global int *results) {
      size_t i = get_global_linear_id();
      results[i] = $call;
  }
