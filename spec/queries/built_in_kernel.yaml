about: Every listed built-in kernel can be created, building one gives CL_INVALID_OPERATION, and asking for any other gives CL_INVALID_VALUE.
tags: [queries]
matrix:
  which: {listed: listed_built_in_kernels, build: build_of_built_in_kernel, absent: absent_built_in_kernel}
builtin: $which
