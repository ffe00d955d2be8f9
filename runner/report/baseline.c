#include "runner/report/baseline.h"

#include "runner/load/files.h"
#include "runner/workers/pool.h"

#include <sys/stat.h>

enum {
    MAX_LIST_BYTES = 64 << 20,
    MAX_LIST_LINES = 1000000,
    STALE_SHOWN = 5,
};

/* A line of any list. */
typedef struct {
    char *text; /* a case's name, or a pattern */
    char *place;
    Status status;
    GRegex *pattern;
} Entry;

struct Baseline {
    GPtrArray *failures;
    GHashTable *failures_by_name;
    GPtrArray *skips;
    GPtrArray *flakes;
};

static const char *const deqp_status_names[STATUS_COUNT] = {
    [STATUS_PASS] = "Pass",   [STATUS_FAIL] = "Fail",       [STATUS_SKIP] = "Skip",
    [STATUS_CRASH] = "Crash", [STATUS_TIMEOUT] = "Timeout", [STATUS_FLAKE] = "Flake",
    [STATUS_ERROR] = "Fail",
};

const char *baseline_status_name(Status status)
{
    return deqp_status_names[status];
}

static void entry_free(void *pointer)
{
    Entry *entry = pointer;
    g_free(entry->text);
    g_free(entry->place);
    g_clear_pointer(&entry->pattern, g_regex_unref);
    g_free(entry);
}

void baseline_free(Baseline *baseline)
{
    if (!baseline)
        return;
    g_hash_table_unref(baseline->failures_by_name);
    g_ptr_array_unref(baseline->failures);
    g_ptr_array_unref(baseline->skips);
    g_ptr_array_unref(baseline->flakes);
    g_free(baseline);
}

/* By pieces, since a list may be a pipe, as in `--skips <(...)`, or endless. */
static bool read_bounded(const char *path, GString *text, GError **error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return report_file_error(path, error);
    char bytes[BUFSIZ];
    for (size_t size; text->len <= MAX_LIST_BYTES && (size = fread(bytes, 1, BUFSIZ, file));)
        g_string_append_len(text, bytes, size);
    bool read = !ferror(file) || report_file_error(path, error);
    fclose(file);
    return read;
}

/* With CR alone at the ends of lines, a comment at the top would hide every entry. */
static bool has_lone_return(const char *text)
{
    for (const char *at = text; (at = strchr(at, '\r')); at++) {
        if (at[1] && at[1] != '\n')
            return true;
    }
    return false;
}

static bool check_list(const char *path, const GString *text, GError **error)
{
    if (text->len > MAX_LIST_BYTES || count_character(text->str, text->len, '\n') > MAX_LIST_LINES)
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                    "%s: a list may have at most %d MiB and %d lines", path, MAX_LIST_BYTES >> 20,
                    MAX_LIST_LINES);
    else if (strlen(text->str) != text->len)
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                    "%s: this is not UTF-8 text; save it as UTF-8", path);
    else if (has_lone_return(text->str))
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                    "%s: a line ends in CR alone; save the file with LF or CRLF", path);
    else
        return true;
    return false;
}

GStrv list_read(const char *path, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!read_bounded(path, text, error) || !check_list(path, text, error))
        return NULL;
    if (g_str_has_prefix(text->str, "\xef\xbb\xbf"))
        g_string_erase(text, 0, 3);
    if (text->len && text->str[text->len - 1] == '\n')
        g_string_truncate(text, text->len - 1);
    GStrv lines = g_strsplit_set(text->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        if (g_str_has_suffix(*line, "\r"))
            (*line)[strlen(*line) - 1] = '\0';
    }
    return lines;
}

bool baseline_parse_line(const char *line, char **name, Status *status, GError **error)
{
    *name = NULL;
    g_autofree char *content = g_strndup(line, strcspn(line, "#"));
    if (!*g_strstrip(content))
        return true;
    /* A third field, the duration in deqp-runner's results.csv, is passed over. */
    g_auto(GStrv) fields = g_strsplit(content, ",", 3);
    const char *word = fields[1] ? g_strstrip(fields[1]) : "";
    for (*status = 0; *status < STATUS_COUNT && *g_strstrip(fields[0]); ++*status) {
        if (status_is_failure(*status) && g_str_equal(word, deqp_status_names[*status])) {
            *name = g_strdup(fields[0]);
            return true;
        }
    }
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                "'%.200s' is not NAME,Fail or NAME,Crash or NAME,Timeout%s", content,
                g_str_equal(word, "Flake")             ? "; flakes have a list of their own"
                : g_str_has_prefix(word, "Unexpected") ? "; a case that passes needs no entry"
                                                       : "");
    return false;
}

static Entry *add_entry(GPtrArray *entries, const char *text, const char *place)
{
    Entry *entry = g_new(Entry, 1);
    *entry = (Entry){.text = g_strdup(text), .place = g_strdup(place)};
    g_ptr_array_add(entries, entry);
    return entry;
}

static bool add_failure(Baseline *baseline, const char *line, const char *place, GError **error)
{
    g_autofree char *name = NULL;
    Status status;
    if (!baseline_parse_line(line, &name, &status, error))
        return false;
    if (!name)
        return true;
    const Entry *earlier = g_hash_table_lookup(baseline->failures_by_name, name);
    if (earlier && earlier->status != status) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, "%s has another status at %s", name,
                    earlier->place);
        return false;
    }
    Entry *entry = add_entry(baseline->failures, name, place);
    entry->status = status;
    g_hash_table_insert(baseline->failures_by_name, entry->text, entry);
    return true;
}

static bool add_pattern(GPtrArray *entries, const char *line, const char *place, GError **error)
{
    g_autofree char *text = g_strdup(line);
    if (!*g_strstrip(text) || *text == '#')
        return true;
    g_autoptr(GError) cause = NULL;
    GRegex *pattern = g_regex_new(text, G_REGEX_RAW, 0, &cause);
    if (!pattern) {
        g_set_error_literal(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, cause->message);
        return false;
    }
    add_entry(entries, text, place)->pattern = pattern;
    return true;
}

/* Into one of the baseline's three arrays. A NULL path is an empty list. */
static bool load_list(Baseline *baseline, GPtrArray *entries, const char *path, GError **error)
{
    if (!path)
        return true;
    g_auto(GStrv) lines = list_read(path, error);
    for (unsigned n = 0; lines && lines[n]; n++) {
        g_autofree char *place = g_strdup_printf("%s:%u", path, n + 1);
        if (entries == baseline->failures ? !add_failure(baseline, lines[n], place, error)
                                          : !add_pattern(entries, lines[n], place, error)) {
            g_prefix_error(error, "%s: ", place);
            return false;
        }
    }
    return lines != NULL;
}

static char *find_named_file(const char *folder, const char *name, const char *const *endings)
{
    for (; name && *endings; endings++) {
        g_autofree char *file = g_strconcat(name, *endings, NULL);
        g_autofree char *path = g_build_filename(folder, file, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* The device's id counts only where it says more than its aliases, whose order is what decides. */
static char *find_device_file(const char *folder, const json_t *device, const char *const *endings)
{
    const json_t *aliases = json_object_get(device, "aliases");
    const char *id = record_text(device, "id");
    const char *first = json_string_value(json_array_get(aliases, 0));
    char *path = first && g_str_has_prefix(first, id) ? NULL : find_named_file(folder, id, endings);
    for (size_t n = 0; !path && n < json_array_size(aliases); n++)
        path = find_named_file(folder, json_string_value(json_array_get(aliases, n)), endings);
    return path;
}

char *baseline_find_file(const char *folder, const json_t *device)
{
    return find_device_file(folder, device,
                            (const char *[]){"-fails.txt", ".txt", ".csv", "", NULL});
}

static bool load_folder(Baseline *baseline, const char *folder, const json_t *device,
                        GError **error)
{
    g_autofree char *failures = baseline_find_file(folder, device);
    g_autofree char *skips = find_device_file(folder, device, (const char *[]){"-skips.txt", NULL});
    g_autofree char *flakes =
        find_device_file(folder, device, (const char *[]){"-flakes.txt", NULL});
    return load_list(baseline, baseline->failures, failures, error) &&
           load_list(baseline, baseline->skips, skips, error) &&
           load_list(baseline, baseline->flakes, flakes, error);
}

static bool load_lists(Baseline *baseline, GPtrArray *entries, const char *const *paths,
                       GError **error)
{
    for (; paths && *paths; paths++) {
        if (!load_list(baseline, entries, *paths, error))
            return false;
    }
    return true;
}

Baseline *baseline_load(const BaselinePaths *paths, const json_t *device, GError **error)
{
    g_autoptr(Baseline) baseline = g_new(Baseline, 1);
    *baseline = (Baseline){
        .failures = g_ptr_array_new_with_free_func(entry_free),
        .failures_by_name = g_hash_table_new(g_str_hash, g_str_equal),
        .skips = g_ptr_array_new_with_free_func(entry_free),
        .flakes = g_ptr_array_new_with_free_func(entry_free),
    };
    bool loaded = paths->baseline && g_file_test(paths->baseline, G_FILE_TEST_IS_DIR)
                      ? !device || load_folder(baseline, paths->baseline, device, error)
                      : load_list(baseline, baseline->failures, paths->baseline, error);
    if (!loaded || !load_lists(baseline, baseline->skips, paths->skips, error) ||
        !load_lists(baseline, baseline->flakes, paths->flakes, error))
        return NULL;
    return g_steal_pointer(&baseline);
}

static const Entry *find_match(const GPtrArray *patterns, const char *name)
{
    for (unsigned n = 0; n < patterns->len; n++) {
        const Entry *entry = patterns->pdata[n];
        if (g_regex_match(entry->pattern, name, 0, NULL))
            return entry;
    }
    return NULL;
}

const char *baseline_skip_line(const Baseline *baseline, const char *name)
{
    const Entry *entry = find_match(baseline->skips, name);
    return entry ? entry->place : NULL;
}

bool baseline_lists(const Baseline *baseline, const char *name, Status status)
{
    const Entry *entry = g_hash_table_lookup(baseline->failures_by_name, name);
    return entry && entry->status == status;
}

void baseline_mark(const Baseline *baseline, json_t *result)
{
    const char *name = record_text(result, "case");
    Status status = result_status(result);
    const Entry *failure = g_hash_table_lookup(baseline->failures_by_name, name);
    const Entry *flake =
        failure || status != STATUS_PASS ? find_match(baseline->flakes, name) : NULL;
    const Entry *entry = flake ? flake : failure;
    if (!entry || status == STATUS_ERROR || (flake && status == STATUS_SKIP))
        return;
    record_set_text(result, "baseline", status_names[flake ? STATUS_FLAKE : failure->status]);
    record_set_text(result, "baseline_line", entry->place);
    if (status != STATUS_SKIP)
        json_object_set_new(result, "expected", json_boolean(flake || failure->status == status));
}

static bool fits_any(const Entry *entry, GHashTable *names)
{
    if (!entry->pattern)
        return g_hash_table_contains(names, entry->text);
    GHashTableIter iterator;
    void *name;
    g_hash_table_iter_init(&iterator, names);
    while (g_hash_table_iter_next(&iterator, &name, NULL)) {
        if (g_regex_match(entry->pattern, name, 0, NULL))
            return true;
    }
    return false;
}

static void find_stale_entries(const GPtrArray *entries, GHashTable *names, json_t *problems)
{
    unsigned stale = 0;
    for (unsigned n = 0; n < entries->len; n++) {
        const Entry *entry = entries->pdata[n];
        if (!fits_any(entry, names) && stale++ < STALE_SHOWN) {
            json_array_append_new(problems,
                                  problem_new(EXIT_AS_EXPECTED, NULL,
                                              "%s: stale entry: '%s' fits no case of these specs",
                                              entry->place, entry->text));
        }
    }
    if (stale > STALE_SHOWN) {
        json_array_append_new(problems, problem_new(EXIT_AS_EXPECTED, NULL, "and %u more like it",
                                                    stale - STALE_SHOWN));
    }
}

void baseline_find_stale(const Baseline *baseline, const GPtrArray *cases, json_t *problems)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned n = 0; n < cases->len; n++)
        g_hash_table_add(names, ((const Case *)cases->pdata[n])->name);
    find_stale_entries(baseline->failures, names, problems);
    find_stale_entries(baseline->skips, names, problems);
    find_stale_entries(baseline->flakes, names, problems);
}
