/* The modules of GLSL compiled lately: a case is set up several times, and neighbours share text.
 */
#pragma once

#include "runner/kernel/module.h"

/* A copy for the caller, or NULL. */
Module *cache_find(const char *glsl, FeatureSet *layouts);
void cache_add(const char *glsl, const Module *module, FeatureSet layouts);
