/* Text to a valid Vulkan module, of the lowest SPIR-V version that serves. */
#pragma once

#include "runner/kernel/module.h"
#include "runner/kernel/source.h"
#include "runner/load/plan.h"

/* Each also gives the features that the module's layouts need. */

Module *compile_glsl(const Source *source, const Plan *plan, FeatureSet *layouts, GError **error);
Module *compile_assembly(const Node *text, FeatureSet *layouts, GError **error);

/* The name of the module's nth capability. */
char *capability_name(const Module *module, unsigned index);
