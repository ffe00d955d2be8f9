about: clGetKernelWorkGroupInfo describes the kernel that was built, with the arguments that were set.
tags: [queries]
matrix:
  query: [work_group_size, no_compile_size, compile_size, preferred_multiple, local_declared,
          local_argument, local_both]
builtin: kernel_info_$query
