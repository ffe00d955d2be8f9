/* Compiled and validated GLSL, kept on disk. Any trouble with the files is only a miss. */
#pragma once

#include "runner/kernel/module.h"

/* For the rest of this process, nothing is found and nothing is added. */
void cache_disable(void);

/* NULL if this build of crosslane has stored nothing whole for the text. */
Module *cache_find(const char *glsl, FeatureSet *layouts);
void cache_add(const char *glsl, const Module *module, FeatureSet layouts);
