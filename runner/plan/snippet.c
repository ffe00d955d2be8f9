#include "runner/plan/snippet.h"

#include "backends/backend.h"
#include "runner/model/expression.h"
#include "shaders/common/error.h"

G_DEFINE_QUARK(crosslane_spec_error, spec_error)

unsigned snippet_line(const Snippet *snippet, unsigned text_line)
{
    return snippet->text_lines ? snippet->text_lines[text_line] : snippet->line;
}

bool snippet_fail(const Snippet *snippet, GError **error, SpecError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (snippet->file)
        g_set_error(error, SPEC_ERROR, code, "%s:%u: %s", snippet->file, snippet->line, cause);
    else
        g_set_error_literal(error, SPEC_ERROR, code, cause);
    return false;
}

bool snippet_fail_unknown(const Snippet *word, GError **error, SpecError code, const char *what,
                          const char *const *known)
{
    const char *nearest = nearest_word(word->text, known);
    if (nearest)
        return snippet_fail(word, error, code, "unknown %s \"%s\"; did you mean \"%s\"?", what,
                            word->text, nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return snippet_fail(word, error, code, "unknown %s \"%s\"; known here: %s", what, word->text,
                        *all ? all : "none");
}

bool snippet_choose(const Snippet *word, const char *const *words, unsigned *choice, GError **error)
{
    for (unsigned n = 0; words[n]; n++) {
        if (g_str_equal(words[n], word->text)) {
            *choice = n;
            return true;
        }
    }
    return snippet_fail_unknown(word, error, SPEC_ERROR_VALUE, "value", words);
}

void blame_spec_for_shader(GError *error)
{
    if (!error || error->domain != SHADER_ERROR)
        return;
    if (error->code == SHADER_ERROR_TOO_NEW) {
        error->domain = BACKEND_ERROR;
        error->code = BACKEND_ERROR_UNSUPPORTED;
        return;
    }
    error->domain = SPEC_ERROR;
    error->code = error->code == SHADER_ERROR_LIMIT ? SPEC_ERROR_LIMIT : SPEC_ERROR_KERNEL;
}
