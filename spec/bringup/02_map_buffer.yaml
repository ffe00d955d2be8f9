about: Adds a buffer that the host writes and reads back.
builtin: map_buffer
