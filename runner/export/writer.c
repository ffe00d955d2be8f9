#include "runner/export/writer.h"

#include <string.h>

enum {
    LINE_WIDTH = 96
};

bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return backend_skip(error, "this format cannot express %s", what);
}

bool refuse_for_script(const Reproducer *reproducer, GError **error)
{
    for (size_t n = 0; n < reproducer->job.buffer_count; n++) {
        if (reproducer->job.buffers[n].staged)
            return refuse(error, "\"memory: staged\"");
    }
    if (reproducer->job.queued)
        return refuse(error, "\"launch: queued\"");
    return !reproducer->checks_partition ||
           refuse(error, "that subgroup ids and lanes must partition a group");
}

void append_comment(GString *text, const char *marker, const char *lines)
{
    g_autoptr(GRegex) unsafe =
        g_regex_new("[^ -~\n]|\\\\|/(?=\\*)|(?<=\\*)/|(?<=\\?\\?)/", 0, 0, NULL);
    g_autofree char *valid = g_utf8_make_valid(lines, -1);
    g_autofree char *safe = g_regex_replace_literal(unsafe, g_strchomp(valid), -1, 0, "_", 0, NULL);
    g_auto(GStrv) each = g_strsplit(safe, "\n", -1);
    for (char **line = each; *line; line++)
        g_string_append_printf(text, "%s%s%s\n", marker, **line ? " " : "", *line);
}

void append_wrapped(GString *text, const char *line_break, const char *word)
{
    const char *line = memrchr(text->str, '\n', text->len);
    size_t width = line ? strlen(line) : text->len;
    bool is_full = width + strlen(word) > LINE_WIDTH;
    g_string_append(g_string_append(text, is_full ? line_break : " "), word);
}

GByteArray *push_constants(const Program *program, const Dispatch *dispatch)
{
    size_t size = 0;
    for (size_t n = 0; n < program->parameter_count; n++)
        size = MAX(size, (program->parameters[n].offset + program->parameters[n].size + 3) / 4 * 4);
    uint8_t *bytes = g_malloc0(size);
    for (size_t n = 0; n < program->parameter_count; n++) {
        const Parameter *parameter = &program->parameters[n];
        if (parameter->kind == PARAMETER_VALUE)
            memcpy(bytes + parameter->offset, dispatch->arguments[n].value, parameter->size);
    }
    return g_byte_array_new_take(bytes, size);
}
