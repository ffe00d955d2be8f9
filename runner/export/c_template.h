/* The templates of a C reproducer, cut down to the parts that one case needs. */
#pragma once

#include "runner/export/reproducer.h"

/* A template marks each with `#if NAME`, an optional `#else`, and `#endif`. */
typedef enum {
    PART_VULKAN,
    PART_INTERVALS,
    PART_LANES,
    PART_STAGED,
    PART_QUEUED,
    PART_OFFSET,
    PART_VALUES,
    PART_CONSTANTS,
    PART_SUBGROUP_CONTROL,
    PART_EXTENSIONS,
    PART_ROBUST,
    PART_COUNT,
} TemplatePart;

/* Sets those of `parts` that the case needs. The caller has set PART_VULKAN. */
void template_choose_parts(const Reproducer *reproducer, bool parts[PART_COUNT]);

/* Ends with an empty line. */
void template_append(GString *text, const char *template, const bool parts[PART_COUNT]);
