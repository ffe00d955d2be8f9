/* NumPy's .npy files. */
#pragma once

#include "runner/plan/buffer.h"

/* Items that follow one another, each with the same scalars. */
typedef struct {
    char *description; /* of an item, as the file has it */
    GArray *slots;     /* of Slot, for one item */
    size_t item_size;
    size_t item_count;
    const uint8_t *items; /* among the file's bytes */
} Npy;

/* Fails, with no place in the message, unless it is whole, little-endian and in C's order. */
bool npy_read(Npy *npy, GBytes *file, GError **error);
void npy_clear(Npy *npy);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Npy, npy_clear)

/* As in "<f4". A bool is stored as the uint that it is in a buffer. */
char *npy_type_name(ScalarKind kind);

/* Writes the buffer's elements without their padding. Structs make a structured array. */
bool npy_write(const char *path, const Buffer *buffer, const uint8_t *elements, GError **error);
