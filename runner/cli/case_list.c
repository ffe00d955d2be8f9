#include "runner/cli/case_list.h"

#include "runner/report/baseline.h"

/* For a comment or a blank line it succeeds, and `name` is NULL. */
static bool parse_line(const char *line, char **name, GError **error)
{
    g_autofree char *content = g_strstrip(g_strndup(line, strcspn(line, "#")));
    if (strchr(content, ','))
        return baseline_parse_line(line, name, &(const ListedStatus *){NULL}, error);
    if (content[strspn(content, NAME_CHARACTERS)]) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                    "expected a case's name, or NAME,STATUS%s",
                    strpbrk(content, "*?[") ? "; a glob goes to --filter" : "");
        return false;
    }
    *name = *content ? g_steal_pointer(&content) : NULL;
    return true;
}

/* The name on each line, or NULL. */
static GPtrArray *read_names(const char *path, GError **error)
{
    g_auto(GStrv) lines = list_read(path, error);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (unsigned n = 0; lines && lines[n]; n++) {
        char *name;
        if (!parse_line(lines[n], &name, error)) {
            g_prefix_error(error, "%s:%u: ", path, n + 1);
            return NULL;
        }
        g_ptr_array_add(names, name);
    }
    return lines ? g_steal_pointer(&names) : NULL;
}

static void add_list(GHashTable *wanted, const char *path, GHashTable *existing,
                     GPtrArray *problems)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = read_names(path, &error);
    if (!names) {
        g_ptr_array_add(problems, problem_new(EXIT_ERROR, NULL, "%s", error->message));
        return;
    }
    unsigned unknown = 0;
    unsigned first = 0;
    for (unsigned n = 0; n < names->len; n++) {
        const char *name = names->pdata[n];
        if (name && g_hash_table_add(wanted, g_strdup(name)) &&
            !g_hash_table_contains(existing, name) && unknown++ == 0)
            first = n;
    }
    g_autofree char *more =
        unknown > 1 ? g_strdup_printf(", nor for %u more of its names", unknown - 1) : g_strdup("");
    if (unknown) {
        g_ptr_array_add(problems,
                        problem_new(EXIT_AS_EXPECTED, NULL, "%s:%u: there is no case for %s%s",
                                    path, first + 1, (char *)names->pdata[first], more));
    }
}

GHashTable *case_lists_read(char **paths, const Suite *suite, GPtrArray *problems)
{
    g_autoptr(GHashTable) existing = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned n = 0; n < suite->cases->len; n++)
        g_hash_table_add(existing, ((Case *)suite->cases->pdata[n])->name);
    GHashTable *wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *paths; paths++)
        add_list(wanted, *paths, existing, problems);
    return wanted;
}
