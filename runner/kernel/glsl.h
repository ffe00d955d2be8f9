/* Writes the GLSL that can be derived from a plan around a step's kernel. */
#pragma once

#include "runner/plan/plan.h"
#include "shaders/glsl/source.h"

/* A spec's nth constant has this SpecId plus n, clear of those that a kernel declares itself. */
enum {
    FIRST_SPECIALIZATION_ID = 1000
};

/* The name of the block around the nth buffer. */
#define BLOCK_NAME "crosslane_block%u"

Source *glsl_write(const Plan *plan, const Step *step, GError **error);

/* glslang checks indexes and lengths against an integer's default, so that is its value at first.
 */
bool glsl_declares_true_default(const Declaration *constant);

SourceLine source_line_of(const Snippet *snippet);
