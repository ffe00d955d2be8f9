about: A required group size is the one that runs, and a mere hint changes nothing.
matrix:
  attribute:
    required: reqd_work_group_size(5, 3, 2)
    hinted: work_group_size_hint(4, 4, 1)
local: [5, 3, 2]
buffers:
  sizes: {type: uvec4, expect: "uvec4(5, 3, 2, i)"}
opencl_c: |
  kernel __attribute__(($attribute)) void test(global uint4 *sizes) {
      uint i = get_local_id(0) + 5 * get_local_id(1) + 15 * get_local_id(2);
      sizes[i] = (uint4)(get_local_size(0), get_local_size(1), get_local_size(2), i);
  }
