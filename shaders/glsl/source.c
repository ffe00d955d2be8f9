#include "shaders/glsl/source.h"

#include "shaders/glsl/workarounds.h"

Source *source_new(void)
{
    Source *source = g_new(Source, 1);
    *source = (Source){g_string_new(NULL), g_array_new(false, false, sizeof(Origin))};
    return source;
}

void source_free(Source *source)
{
    if (!source)
        return;
    g_string_free(source->text, true);
    g_array_unref(source->origins);
    g_free(source);
}

void source_add(Source *source, Origin origin, const char *format, ...)
{
    size_t start = source->text->len;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(source->text, format, arguments);
    va_end(arguments);
    for (const char *at = source->text->str + start; (at = strchr(at, '\n')); at++)
        g_array_append_val(source->origins, origin);
}

Origin source_origin(const Source *source, unsigned line)
{
    return g_array_index(source->origins, Origin, CLAMP(line, 1, source->origins->len) - 1);
}

/* A kernel from a bug report brings its own version, and the prologue has set one. */
static const char *skip_version(const char *line)
{
    const char *mark = line + strspn(line, " \t");
    const char *word = *mark == '#' ? mark + 1 + strspn(mark + 1, " \t") : "";
    return g_str_has_prefix(word, "version") ? word + strcspn(word, "/*") : line;
}

char *glsl_embeddable(const char *text)
{
    GString *result = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (unsigned n = 0; lines[n] && (lines[n + 1] || *lines[n]); n++) {
        glslang_append_line(result, skip_version(g_strdelimit(g_strchomp(lines[n]), "\r", ' ')));
        g_string_append_c(result, '\n');
    }
    return g_string_free(result, false);
}
