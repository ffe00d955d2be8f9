/* A comparison in words, for the terminal and the page. */
#include "runner/report/comparison.h"

#include "runner/report/text.h"

enum {
    BRIEF_REMARKS = 12,
};

typedef enum {
    LISTED_ALWAYS,
    LISTED_UNLESS_BRIEF,
    COUNTED, /* by area */
} Listed;

static const struct {
    const char *title;
    Listed listed;
} change_forms[] = {
    [CHANGE_REGRESSION] = {"Regressions", LISTED_ALWAYS},
    [CHANGE_FIX] = {"Fixes", LISTED_ALWAYS},
    [CHANGE_NEW_FAILURE] = {"Failures that were not tested before", LISTED_ALWAYS},
    [CHANGE_OTHER_FAILURE] = {"Flakes, and failures of another kind", LISTED_UNLESS_BRIEF},
    [CHANGE_ERROR] = {"Errors of the spec or of crosslane", LISTED_UNLESS_BRIEF},
    [CHANGE_NEW_SKIP] = {"New skips", LISTED_UNLESS_BRIEF},
    [CHANGE_MISSING] = {"Missing cases", LISTED_UNLESS_BRIEF},
    [CHANGE_NEW_PASS] = {"Passes that were not tested before", COUNTED},
};

static int area_length(const Remark *remark)
{
    return (int)strcspn(remark->name, ".");
}

/* The place after the last remark of the area that starts at `first`. */
static unsigned area_end(const GArray *remarks, unsigned first)
{
    const Remark *all = (const Remark *)remarks->data;
    int length = area_length(&all[first]);
    unsigned end = first + 1;
    while (end < remarks->len && area_length(&all[end]) == length &&
           strncmp(all[end].name, all[first].name, length) == 0)
        end++;
    return end;
}

static void append_remark(GString *text, const Remark *remark)
{
    g_auto(GStrv) lines = g_strsplit(remark->text, "\n", -1);
    g_autofree char *indented = g_strjoinv("\n        ", lines);
    g_string_append_printf(text, "      %s  %s\n", remark->name, indented);
}

static void append_remarks(GString *text, const char *title, const GArray *remarks, Listed listed,
                           bool brief)
{
    if (!remarks->len)
        return;
    const Remark *all = (const Remark *)remarks->data;
    unsigned shown = listed == COUNTED                        ? 0
                     : listed == LISTED_UNLESS_BRIEF && brief ? BRIEF_REMARKS
                                                              : remarks->len;
    g_string_append_printf(text, "  %s (%u)\n", title, remarks->len);
    for (unsigned first = 0, end; first < remarks->len; first = end) {
        end = area_end(remarks, first);
        g_string_append_printf(text, "    %.*s (%u)\n", area_length(&all[first]), all[first].name,
                               end - first);
        for (unsigned n = first; n < MIN(end, shown); n++)
            append_remark(text, &all[n]);
    }
    if (shown && shown < remarks->len)
        g_string_append_printf(text, "    %u are only counted; --verbose lists all\n",
                               remarks->len - shown);
}

static void append_lines(GString *text, const char *title, const GPtrArray *lines)
{
    if (lines->len)
        g_string_append_printf(text, "  %s (%u)\n", title, lines->len);
    for (unsigned n = 0; n < lines->len; n++)
        g_string_append_printf(text, "    %s\n", (char *)lines->pdata[n]);
}

static void append_pair(GString *text, const Comparison *comparison, unsigned index, bool brief)
{
    const Pairing *pairing = comparison->pairing;
    const PairChanges *changes = &comparison->pairs[index];
    Pair pair = g_array_index(pairing->pairs, Pair, index);
    unsigned regressions = changes->changes[CHANGE_REGRESSION]->len;
    unsigned fixes = changes->changes[CHANGE_FIX]->len;
    g_string_append_printf(text, "\nFrom %s to %s:\n", (char *)pairing->labels->pdata[pair.before],
                           (char *)pairing->labels->pdata[pair.after]);
    g_string_append_printf(text, "  %u regression%s and %u fix%s in %zu case%s that both tested\n",
                           regressions, plural(regressions), fixes, fixes == 1 ? "" : "es",
                           changes->tested, plural(changes->tested));
    append_lines(text, "Conditions that changed", changes->conditions);
    append_lines(text, "Files that changed", changes->files);
    for (Change change = 0; change < CHANGE_NONE; change++) {
        append_remarks(text, change_forms[change].title, changes->changes[change],
                       change_forms[change].listed, brief);
    }
}

static void append_outliers(GString *text, const Outliers *outliers, const char *label, bool brief)
{
    if (!outliers->fails->len && !outliers->passes->len)
        return;
    g_string_append_printf(text, "\nThe odd one out is %s:\n", label);
    append_remarks(text, "It alone fails", outliers->fails, LISTED_UNLESS_BRIEF, brief);
    append_remarks(text, "It alone passes", outliers->passes, LISTED_UNLESS_BRIEF, brief);
}

static void append_values(GString *text, const Comparison *comparison, bool brief)
{
    g_autoptr(GList) causes =
        g_list_sort(g_hash_table_get_keys(comparison->excused), (GCompareFunc)strcmp);
    if (!comparison->distances->len && !comparison->identical && !causes)
        return;
    g_string_append(text, "\nValues within tolerance:\n");
    append_remarks(text, "Buffers that lie apart", comparison->distances, LISTED_UNLESS_BRIEF,
                   brief);
    if (comparison->identical)
        g_string_append_printf(text, "  Buffers that are the same (%zu)\n", comparison->identical);
    for (const GList *cause = causes; cause; cause = cause->next) {
        g_string_append_printf(
            text, "  Buffers not compared, since %s (%zu)\n", (char *)cause->data,
            GPOINTER_TO_SIZE(g_hash_table_lookup(comparison->excused, cause->data)));
    }
}

char *comparison_text(const Comparison *comparison, bool brief)
{
    const Pairing *pairing = comparison->pairing;
    GString *text = g_string_new(NULL);
    for (unsigned n = 0; n < pairing->notes->len; n++)
        g_string_append_printf(text, "%s%s\n", n ? "" : "\n", (char *)pairing->notes->pdata[n]);
    for (unsigned n = 0; n < pairing->devices->len; n++)
        append_outliers(text, &comparison->outliers[n], pairing->labels->pdata[n], brief);
    if (comparison->splits->len)
        g_string_append(text, "\nDifferences that single out no device:\n");
    append_remarks(text, "Devices disagree", comparison->splits, LISTED_UNLESS_BRIEF, brief);
    append_values(text, comparison, brief);
    for (unsigned n = 0; n < pairing->pairs->len; n++)
        append_pair(text, comparison, n, brief);
    return g_string_free(text, false);
}

char *comparison_within(const Results *results, bool brief)
{
    NamedRun run = {results};
    g_autoptr(Comparison) comparison = comparison_new(&run, 1);
    return comparison_text(comparison, brief);
}
