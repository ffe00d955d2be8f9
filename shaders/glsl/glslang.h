/* One call of glslang. Before version 13, only its C++ interface lets a caller read includes. */
#pragma once

#include <glib.h>
#include <stdint.h>

G_BEGIN_DECLS

typedef struct {
    const char *text;
    uint32_t spirv_version; /* as in a module's header */
    /* The text of a file, which must last, and its number; or NULL. The kernel's number is 0. */
    const char *(*include)(void *context, const char *name, unsigned parent, unsigned *number);
    void *context;
} GlslangInput;

/* SPIR-V with OpLine, or NULL and a log. Both name each file by its number. */
GBytes *glslang_compile(const GlslangInput *input, char **log);

/* Expands the macros of any C-like text, and goes on past what is wrong in GLSL. */
char *glslang_preprocess(const char *text);

G_END_DECLS
