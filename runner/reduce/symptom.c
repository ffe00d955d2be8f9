#include "runner/reduce/symptom.h"

#include "runner/report/signs.h"

#define QUOTING ", saying: "
#define PLACING ", in the frame "

/* From the first word of complaint to the end of its line; or NULL. */
static char *find_complaint(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

char *symptom_of(const Result *result)
{
    if (result->status == STATUS_TIMEOUT)
        return g_strdup("a hang");
    if (result->status == STATUS_FAIL &&
        g_regex_match_simple(" elements? |guard band|^" SYMPTOM_WRONG_VALUES, result->message,
                             G_REGEX_RAW, 0))
        return g_strdup(SYMPTOM_WRONG_VALUES);
    bool crashed = result->status == STATUS_CRASH;
    g_autofree char *complaint =
        crashed ? find_complaint(result->log,
                                 "(assertion|error|unreachable|fatal|could not|\\*\\*\\*).*")
                : find_complaint(result->detail, "(error|cannot find).*");
    g_autofree char *text = g_strconcat(crashed ? "a crash: " : "", result->message,
                                        complaint ? QUOTING : NULL, complaint, NULL);
    g_autoptr(GRegex) particulars =
        g_regex_new("without the code[^,]*, |\\w*\\d\\w*|'[^']*'", G_REGEX_RAW, 0, NULL);
    g_autofree char *general = g_regex_replace_literal(particulars, text, -1, 0, "", 0, NULL);
    const char *frame = crashed && !complaint ? sign_find_frame(result) : NULL;
    return g_strconcat(general, frame ? PLACING : NULL, frame, NULL);
}

bool symptom_names_cause(const char *symptom)
{
    return strstr(symptom, QUOTING) || strstr(symptom, PLACING);
}

bool symptom_recurs(char *known, const char *seen, bool forgives_frame)
{
    char *frame = strstr(known, PLACING);
    size_t length = frame ? (size_t)(frame - known) : strlen(known);
    if (g_str_equal(known, seen))
        return true;
    if ((frame && !forgives_frame) || strncmp(known, seen, length) != 0 ||
        (seen[length] && !g_str_has_prefix(seen + length, PLACING)))
        return false;
    known[length] = '\0';
    return true;
}
