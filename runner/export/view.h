/* A buffer as an array of one scalar type, which is all that the script formats have. */
#pragma once

#include "runner/export/writer.h"

typedef struct {
    const Golden *golden;
    const char *name;
    /*
     * Unsigned, so that bits are compared and no NaN slips through; a float only where an interval
     * spans zero, and so is no interval of bits.
     */
    ScalarKind kind;
    size_t count;
    uint64_t *low; /* for each scalar, the least and the greatest that is right */
    uint64_t *high;
    bool *checked;
} View;

/* Refuses a memory whose right values cannot be given so. Clear the view either way. */
bool view_init(View *view, const Reproducer *reproducer, size_t memory, GError **error);
void view_clear(View *view);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, view_clear)

uint64_t view_initial(const View *view, size_t index);

/* Appends a number, as append_wrapped does. */
void view_append(const View *view, GString *text, const char *line_break, uint64_t bits);
