/* Evidence from which report.html draws a failure. docs/reports.md has the fields and bounds. */
#pragma once

#include "runner/evidence/site.h"
#include "runner/result/outcome.h"

enum {
    PICTURE_BYTES = 256,
};

/* A byte that should have come back with another value. */
typedef struct {
    size_t offset; /* from element 0 */
    uint8_t expected;
} WrongByte;

/* The groups and lanes of the `wrong` elements; a run of elements where they have no invocation. */
void picture_grid(Outcome *outcome, const Site *site, const bool *wrong);

/* One ballot for picture_bits. Each mask is four words. */
json_t *picture_bits_row(const Site *site, uint32_t index, const char *path,
                         const uint64_t *expected, const uint64_t *got);
void picture_bits(Outcome *outcome, const Memory *memory, json_t *rows);

/* The bytes from `from` to `to`, counted from element 0, as far as PICTURE_BYTES go. */
void picture_bytes(Outcome *outcome, const Memory *memory, size_t from, size_t to,
                   const GArray *wrong_bytes);

/* The first damage to a guard band, which must have some, and the elements next to it. */
void picture_guard(Outcome *outcome, const Memory *memory);
