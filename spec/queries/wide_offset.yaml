about: OpenCL's global offset and ids are as wide as size_t, here 2^32 + 5.
tags: [queries]
matrix:
  function: [global_offset, global_id]
builtin: wide_$function
