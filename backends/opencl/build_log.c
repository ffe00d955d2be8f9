#include "backends/opencl/build_log.h"

#include <glib.h>
#include <string.h>

enum {
    SHOWN_LOG_LINES = 30
};

/* The first error without its place, which often names a temporary file; or else the first line. */
static char *find_cause(const char *log)
{
    g_autoptr(GRegex) regex =
        g_regex_new("\\berror: (?:\\S+:\\d+:\\d+:? )?\\K.+|(?:cannot find|undefined|unresolved).+",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (g_regex_match(regex, log, 0, &match))
        return g_match_info_fetch(match, 0);
    return g_strndup(log, strcspn(log, "\n"));
}

/* Some compilers add hundreds of remarks about their optimisations. */
static char *shorten(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", SHOWN_LOG_LINES + 1);
    if (g_strv_length(lines) > SHOWN_LOG_LINES) {
        g_free(lines[SHOWN_LOG_LINES]);
        lines[SHOWN_LOG_LINES] = g_strdup("(the log goes on)");
    }
    return g_strjoinv("\n", lines);
}

char *build_log_explain(const char *log)
{
    g_autofree char *cause = find_cause(log);
    g_autofree char *shown = shorten(log);
    return g_strjoin("\n", cause, shown, NULL);
}
