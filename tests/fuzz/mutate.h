/* libFuzzer's interface for mutators that know a format. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Both change `size` bytes in place, within `room`, and return the new size. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* A number below `count`. */
static inline unsigned pick(GRand *random, size_t count)
{
    return g_rand_int_range(random, 0, (int)count);
}
