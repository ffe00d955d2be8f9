about: Each limit is at least what the API requires of every device.
tags: [queries]
matrix:
  limit: [max_group_size, max_local_x, max_local_y, max_local_z, max_groups_x, max_groups_y,
          max_groups_z, max_shared_bytes, max_storage_bytes, max_uniform_bytes, max_value_bytes,
          max_allocation_bytes, max_storage_buffers, max_uniform_buffers, storage_alignment,
          uniform_alignment]
builtin: limit_$limit
