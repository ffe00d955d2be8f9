about: CL_KERNEL_GLOBAL_WORK_SIZE is for built-in kernels and, before OpenCL 3.1, for custom devices.
tags: [queries]
matrix:
  kind: [ordinary, built_in]
builtin: global_size_of_${kind}_kernel
