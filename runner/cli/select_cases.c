#include "runner/cli/select.h"

#include "runner/cli/case_list.h"

#include <fnmatch.h>

void case_selection_free(CaseSelection *selection)
{
    if (!selection)
        return;
    g_ptr_array_unref(selection->cases);
    suite_free(selection->suite);
    g_free(selection->digest);
    g_ptr_array_unref(selection->problems);
    g_free(selection);
}

static bool case_has_name(const Case *test, const char *glob)
{
    return fnmatch(glob, test->name, 0) == 0;
}

bool name_matches(const char *name, char **globs)
{
    while (*globs && fnmatch(*globs, name, 0) != 0)
        globs++;
    return *globs != NULL;
}

static bool has_any_tag(const Case *test, char **tags)
{
    while (*tags && !case_has_tag(test, *tags))
        tags++;
    return *tags != NULL;
}

static void warn_of_unmatched(CaseSelection *selection, const char *option, char **values,
                              bool (*matches)(const Case *test, const char *value))
{
    const GPtrArray *cases = selection->suite->cases;
    for (; *values; values++) {
        unsigned n = 0;
        while (n < cases->len && !matches(cases->pdata[n], *values))
            n++;
        if (n == cases->len) {
            g_ptr_array_add(
                selection->problems,
                problem_new(EXIT_AS_EXPECTED, NULL, "%s %s matches no case", option, *values));
        }
    }
}

static void choose(CaseSelection *selection, const Options *options, bool with_unclear)
{
    bool left_out_unclear = false;
    g_autoptr(GHashTable) listed =
        *options->case_lists
            ? case_lists_read(options->case_lists, selection->suite, selection->problems)
            : NULL;
    for (unsigned n = 0; n < selection->suite->cases->len; n++) {
        Case *test = selection->suite->cases->pdata[n];
        if ((*options->filters && !name_matches(test->name, options->filters)) ||
            (*options->tags && !has_any_tag(test, options->tags)) ||
            (listed && !g_hash_table_contains(listed, test->name)))
            continue;
        if (with_unclear || listed || !case_has_tag(test, UNCLEAR_TAG))
            g_ptr_array_add(selection->cases, test);
        else
            left_out_unclear = true;
    }
    warn_of_unmatched(selection, "--filter", options->filters, case_has_name);
    warn_of_unmatched(selection, "--tag", options->tags, case_has_tag);
    if (!selection->cases->len && !selection->suite->problems->len) {
        g_ptr_array_add(
            selection->problems,
            problem_new(EXIT_UNTESTED, NULL, "no case matched%s",
                        left_out_unclear ? " but those that need --tag " UNCLEAR_TAG : ""));
    }
}

/* A folder that a CI job failed to fill would otherwise go unnoticed beside the others. */
static void warn_of_empty_folders(CaseSelection *selection, char **paths)
{
    const Suite *suite = selection->suite;
    for (; *paths; paths++) {
        g_autofree char *folder = g_canonicalize_filename(*paths, NULL);
        bool has_spec = !g_file_test(*paths, G_FILE_TEST_IS_DIR);
        for (unsigned n = 0; !has_spec && n < suite->specs->len; n++) {
            const Spec *spec = suite->specs->pdata[n];
            g_autofree char *file = g_canonicalize_filename(spec->path, NULL);
            has_spec = g_str_equal(spec->root, *paths) ||
                       (g_str_has_prefix(file, folder) && file[strlen(folder)] == '/');
        }
        for (unsigned n = 0; !has_spec && n < suite->problems->len; n++)
            has_spec = g_str_has_prefix(((GError *)suite->problems->pdata[n])->message, *paths);
        if (!has_spec) {
            g_ptr_array_add(
                selection->problems,
                problem_new(EXIT_AS_EXPECTED, NULL, "%s: this folder holds no spec", *paths));
        }
    }
}

static int compare_names(const void *one, const void *other)
{
    return strcmp((*(const Case *const *)one)->name, (*(const Case *const *)other)->name);
}

static char *digest_cases(const GPtrArray *sorted)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (unsigned n = 0; n < sorted->len; n++) {
        const Case *test = sorted->pdata[n];
        g_autofree char *line = g_strconcat(test->name, " ", test->spec->digest, "\n", NULL);
        g_checksum_update(checksum, (const guchar *)line, -1);
    }
    return g_strdup(g_checksum_get_string(checksum));
}

/* Dealt out by name, so that neither paths nor their order matter, and slow families are spread. */
static void keep_shard(CaseSelection *selection, const GPtrArray *sorted, const Options *options)
{
    g_autoptr(GHashTable) dealt = g_hash_table_new(NULL, NULL);
    for (unsigned n = options->shard_index - 1; n < sorted->len; n += options->shard_count)
        g_hash_table_add(dealt, sorted->pdata[n]);
    GPtrArray *cases = selection->cases;
    unsigned kept = 0;
    for (unsigned n = 0; n < cases->len; n++) {
        if (g_hash_table_contains(dealt, cases->pdata[n]))
            cases->pdata[kept++] = cases->pdata[n];
    }
    g_ptr_array_set_size(cases, kept);
}

CaseSelection *cases_select(const Options *options, char **paths, bool with_unclear)
{
    CaseSelection *selection = g_new(CaseSelection, 1);
    *selection = (CaseSelection){.cases = g_ptr_array_new(), .problems = problems_new()};
    g_autofree char *installed = *paths ? NULL : installed_folder("spec");
    if (!*paths && !installed) {
        g_ptr_array_add(selection->problems,
                        problem_new(EXIT_ERROR, NULL, "no suite is installed; give a PATH"));
    }
    selection->suite =
        suite_load(*paths ? (const char *const *)paths : (const char *[]){installed, NULL});
    for (unsigned n = 0; n < selection->suite->problems->len; n++) {
        const GError *problem = selection->suite->problems->pdata[n];
        g_ptr_array_add(selection->problems, problem_new(EXIT_ERROR, NULL, "%s", problem->message));
    }
    warn_of_empty_folders(selection, paths);
    choose(selection, options,
           with_unclear || g_strv_contains((const char *const *)options->tags, UNCLEAR_TAG));
    g_autoptr(GPtrArray) sorted = g_ptr_array_copy(selection->cases, NULL, NULL);
    g_ptr_array_sort(sorted, compare_names);
    selection->digest = digest_cases(sorted);
    if (options->shard_count)
        keep_shard(selection, sorted, options);
    return selection;
}

CaseSelection *cases_select_named(const Options *options)
{
    char *globs[] = {options->arguments[0], NULL};
    bool is_file = !options->arguments[1] && g_file_test(globs[0], G_FILE_TEST_IS_REGULAR);
    Options narrowed = *options;
    if (!is_file)
        narrowed.filters = globs;
    return cases_select(&narrowed, options->arguments + !is_file, true);
}

bool case_selection_is_single(const CaseSelection *selection, const char *what, GError **error)
{
    if (selection->cases->len != 1)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    "%s is for one case, and there are %u; give its whole name", what,
                    selection->cases->len);
    return selection->cases->len == 1;
}
