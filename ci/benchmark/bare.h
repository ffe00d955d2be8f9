/* What the two bare programs share. Each runs: PROGRAM LOCAL GROUPS FILE... */
#pragma once

#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_FILE = 3,
    LARGEST_FILE = 1 << 16,
};

#define CHECK(call) ((call) == 0 ? (void)0 : errx(1, "%s failed", #call))

static inline size_t read_file(const char *path, void *bytes)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        err(1, "%s", path);
    size_t size = fread(bytes, 1, LARGEST_FILE, file);
    fclose(file);
    return size;
}

/* The least that shows that a kernel ran: the benchmark knows what each sum should be. */
static inline void print_sum(const uint32_t *words, size_t count)
{
    uint64_t sum = 0;
    for (size_t n = 0; n < count; n++)
        sum += words[n];
    printf("%" PRIu64 "\n", sum);
}
