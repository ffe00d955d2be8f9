/* An input for the translator or the reference is a Header, and then the words of a module. */
#pragma once

#include "backends/backend.h"

enum {
    MOST_PARAMETERS = 16
};

/* What a Program has beside its code. */
typedef struct {
    uint32_t choices; /* any bits: the dialect, the offset and the subgroup size */
    uint32_t local[3];
    uint32_t parameter_count;
    struct {
        uint32_t kind;
        uint32_t native_layout;
        uint32_t offset;
        uint32_t size;
    } parameters[MOST_PARAMETERS];
} Header;
