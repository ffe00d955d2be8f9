/* Writes the GLSL that can be derived from a plan around a step's kernel. */
#pragma once

#include "runner/kernel/source.h"
#include "runner/load/plan.h"

/* A spec's nth constant has this SpecId plus n, clear of those that a kernel declares itself. */
enum {
    FIRST_SPECIALIZATION_ID = 1000
};

/* The name of the block around the nth buffer. */
#define BLOCK_NAME "crosslane_block%u"

typedef struct {
    bool records_lanes; /* into one more buffer, a Lane for each invocation */
    bool split;         /* takes one more value, a uvec3: the first group of this piece */
} Variant;

Source *glsl_write(const Plan *plan, const Step *step, Variant variant, GError **error);
