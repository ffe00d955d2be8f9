about: clGetKernelWorkGroupInfo gives the specified error for a bad name, kernel or device.
tags: [queries]
matrix:
  mistake: [unknown_name, null_kernel, foreign_device]
builtin: kernel_info_$mistake
