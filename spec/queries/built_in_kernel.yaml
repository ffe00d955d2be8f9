about: Every listed built-in kernel can be created, and asking for any other gives CL_INVALID_VALUE.
tags: [queries]
matrix:
  which: {listed: listed_built_in_kernels, absent: absent_built_in_kernel}
builtin: $which
