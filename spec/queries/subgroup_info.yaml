about: clGetKernelSubGroupInfo gives the specified answers and errors.
tags: [queries]
matrix:
  query: [local_size_for_count, no_local_size_for_count, most_subgroups, no_compile_count,
          answer_size, short_answer, null_input, without_subgroups]
builtin: subgroup_info_$query
