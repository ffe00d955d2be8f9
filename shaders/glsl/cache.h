/* Compiled and validated GLSL, kept on disk. Any trouble with the files is only a miss. */
#pragma once

#include "shaders/glsl/includes.h"
#include "shaders/spirv/features.h"
#include "shaders/spirv/module.h"

/* For the rest of this process, nothing is found and nothing is added. */
void glsl_cache_disable(void);

/*
 * NULL if this build of crosslane has stored nothing whole for the text and the files that it
 * includes now. `includes` starts empty, and gets those files.
 */
Module *glsl_cache_find(const char *glsl, Includes *includes, FeatureSet *layouts);
void glsl_cache_add(const char *glsl, const Includes *includes, const Module *module,
                    FeatureSet layouts);
