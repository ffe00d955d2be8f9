about: clEnqueueNDRangeKernel refuses an invalid group size with the specified error, and runs nothing.
tags: [queries]
matrix:
  mistake: [over_device_limit, over_limit_by_product, over_kernel_limit, not_required_size,
            uneven_groups]
builtin: refuse_$mistake
