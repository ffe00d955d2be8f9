#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Words from `first` on: those listed, or else start, start + step, and so on.
struct run {
    size_t first, count;
    uint32_t mask, start, step;
    const uint32_t *listed;
};

#if INTERVALS
// A scalar that may be anything from `low` to `high`, which are given as bits.
struct interval {
    size_t offset, size;
    enum { UNSIGNED, SIGNED, FLOATING, NOT_A_NUMBER } kind;
    uint64_t low, high;
};

#endif
// Guard bands stand before `start` and after the last element. Each list ends with a zeroed entry.
struct buffer {
    const char *name;
    size_t size, start, stride, bound_offset, bound_size;
    const struct run *initial, *expected;
#if INTERVALS
    const struct interval *intervals;
#endif
#if VULKAN
    int uniform;
#endif
#if STAGED
    int staged;
#endif
#if LANES
    int holds_lanes;
#endif
};

#if EXTENSIONS
// With the sType of its struct of features, if it has one.
struct extension {
    const char *name;
    uint32_t features;
};

#endif
#if CONSTANTS
struct constant {
    uint32_t id, size;
    uint64_t bits;
};

#endif
struct kernel {
    uint32_t local[3];
    const char *entry;
#if VULKAN
    const uint32_t *code;
    size_t code_size;
#else
    const char *source, *options;
#endif
#if SUBGROUP_CONTROL
    uint32_t subgroup_size, full_subgroups;
#endif
#if CONSTANTS
    const struct constant *constants;
#endif
};

// One of the buffers, or with -1 a value, or with -1 and no bytes local memory.
struct argument {
    int buffer;
    size_t size;
    const uint8_t *bytes;
#if VULKAN
    uint32_t set, binding, element;
#endif
};

struct launch {
    const struct kernel *kernel;
    uint32_t groups[3], offset[3];
    const struct argument *arguments;
};
