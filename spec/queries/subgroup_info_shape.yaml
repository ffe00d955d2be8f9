about: clGetKernelSubGroupInfo gives the size and count that the kernel then sees.
tags: [queries]
matrix:
  query: [size, count]
  shape: [1, 37, 128, 16x4, 5x3x2]
builtin: subgroup_info_${query}_$shape
