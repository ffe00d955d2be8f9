about: Each clGetKernelWorkGroupInfo answer has its size, however it is asked for, and needs that room.
tags: [queries]
matrix:
  name: [work_group_size, compile_work_group_size, local_mem_size, preferred_multiple,
         private_mem_size, global_work_size]
  way: [size, short, roomy, null_device]
builtin: kernel_info_${way}_$name
