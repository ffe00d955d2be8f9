about: Adds a queue, which copies one buffer to another.
builtin: copy_buffer
