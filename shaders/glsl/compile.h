/* GLSL to a valid Vulkan module, of the lowest SPIR-V version that serves. */
#pragma once

#include "shaders/glsl/includes.h"
#include "shaders/glsl/source.h"
#include "shaders/spirv/editor.h"
#include "shaders/spirv/features.h"

typedef struct {
    const Source *source;
    IncludeRules include_rules;
    bool needs_subgroups; /* a hint from the text alone, which saves trying SPIR-V 1.0 */
    /* Optional: changes before validation. The text must imply them, since the result is cached. */
    void (*rewrite)(Editor *editor, const Module *module, const void *context);
    const void *context;
    uint32_t version; /* of SPIR-V, which the text must imply too; 0 for the lowest that serves */
} GlslRequest;

typedef struct {
    Module *module;     /* without OpLine; each instruction knows its line in the user's files */
    FeatureSet layouts; /* see module_validate */
    Includes *includes;
} CompiledGlsl;

/* `compiled` starts zeroed, and is to be cleared whether or not this fails. */
bool glsl_compile(const GlslRequest *request, CompiledGlsl *compiled, GError **error);
void compiled_glsl_clear(CompiledGlsl *compiled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CompiledGlsl, compiled_glsl_clear)

/* The text that glslang was given, and then each included file's. */
char *glsl_listing(const Source *source, const Includes *includes);
