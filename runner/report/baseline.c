#include "runner/report/baseline.h"

#include "runner/load/files.h"
#include "runner/result/match.h"

#include <sys/stat.h>

#define SKIP_PREFIX "listed in "

enum {
    MAX_LIST_BYTES = 64 << 20,
    MAX_LIST_LINES = 1000000,
    STALE_SHOWN = 5,
};

/* A line of any list. */
typedef struct {
    char *text; /* a case's name, or a pattern */
    char *place;
    const ListedStatus *listed;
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

/* All that deqp-runner writes, so that its results.csv and failures.csv load as baselines. */
static const ListedStatus listed_statuses[] = {
    {"Fail", 1 << STATUS_FAIL},
    {"Crash", 1 << STATUS_CRASH},
    {"Timeout", 1 << STATUS_TIMEOUT},
    {"ExpectedFail", 1 << STATUS_FAIL | 1 << STATUS_CRASH | 1 << STATUS_TIMEOUT},
    {"Pass"},
    {"Warn"},
    {"Skip"},
    {"Missing"},
    {"Flake"},
    {"KnownFlake"},
    {"UnexpectedPass"},
    {"UnexpectedImprovement"},
};

bool listed_status_expects(const ListedStatus *listed, Status status)
{
    return listed->failures >> status & 1;
}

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

bool baseline_parse_line(const char *line, char **name, const ListedStatus **listed, GError **error)
{
    *name = NULL;
    g_autofree char *content = g_strndup(line, strcspn(line, "#"));
    if (!*g_strstrip(content))
        return true;
    /* A third field, the duration in deqp-runner's results.csv, is passed over. */
    g_auto(GStrv) fields = g_strsplit(content, ",", 3);
    const char *word = fields[1] ? g_strstrip(fields[1]) : "";
    /* As in "UnexpectedImprovement(Skip)". */
    g_autofree char *stem =
        g_strndup(word, g_str_has_suffix(word, ")") ? strcspn(word, "(") : strlen(word));
    for (size_t n = 0; n < G_N_ELEMENTS(listed_statuses) && *g_strstrip(fields[0]); n++) {
        if (g_str_equal(stem, listed_statuses[n].word)) {
            *name = g_strdup(fields[0]);
            *listed = &listed_statuses[n];
            return true;
        }
    }
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                "'%.200s' is not NAME,Fail or NAME,Crash or NAME,Timeout, nor has it another of "
                "deqp-runner's statuses",
                content);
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
    const ListedStatus *listed;
    if (!baseline_parse_line(line, &name, &listed, error))
        return false;
    if (!name)
        return true;
    const Entry *earlier = g_hash_table_lookup(baseline->failures_by_name, name);
    if (earlier && earlier->listed != listed) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, "%s has another status at %s", name,
                    earlier->place);
        return false;
    }
    Entry *entry = add_entry(baseline->failures, name, place);
    entry->listed = listed;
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
static char *find_device_file(const char *folder, const DeviceRecord *device,
                              const char *const *endings)
{
    const char *first = device->aliases[0];
    char *path = first && g_str_has_prefix(first, device->id)
                     ? NULL
                     : find_named_file(folder, device->id, endings);
    for (char **alias = device->aliases; !path && *alias; alias++)
        path = find_named_file(folder, *alias, endings);
    return path;
}

char *baseline_find_file(const char *folder, const DeviceRecord *device)
{
    return find_device_file(folder, device,
                            (const char *[]){"-fails.txt", ".txt", ".csv", "", NULL});
}

static bool load_folder(Baseline *baseline, const char *folder, const DeviceRecord *device,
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

Baseline *baseline_load(const BaselinePaths *paths, const DeviceRecord *device, GError **error)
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

static int compare_texts(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static json_t *digest_entries(const GPtrArray *entries)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (unsigned n = 0; n < entries->len; n++) {
        const Entry *entry = entries->pdata[n];
        g_ptr_array_add(
            lines, g_strjoin(",", entry->text, entry->listed ? entry->listed->word : NULL, NULL));
    }
    g_ptr_array_sort(lines, compare_texts);
    g_ptr_array_add(lines, NULL);
    g_autofree char *text = g_strjoinv("\n", (GStrv)lines->pdata);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return json_string(entries->len ? digest : "");
}

json_t *baseline_digests(const Baseline *baseline)
{
    return json_pack("{so so so}", "failures", digest_entries(baseline->failures), "skips",
                     digest_entries(baseline->skips), "flakes", digest_entries(baseline->flakes));
}

Result *baseline_skip(const Baseline *baseline, const char *name, const char *device_id)
{
    const Entry *entry = find_match(baseline->skips, name);
    if (!entry)
        return NULL;
    g_autofree char *message = g_strconcat(SKIP_PREFIX, entry->place, NULL);
    return result_new(name, device_id, STATUS_SKIP, message);
}

bool result_is_device_skip(const Result *result)
{
    return result->status == STATUS_SKIP && !result_has_answer(result) &&
           !g_str_has_prefix(result->message, SKIP_PREFIX);
}

static const Entry *find_failure(const Baseline *baseline, const char *name)
{
    const Entry *entry = g_hash_table_lookup(baseline->failures_by_name, name);
    return entry && entry->listed->failures ? entry : NULL;
}

bool baseline_lists(const Baseline *baseline, const char *name, Status status)
{
    const Entry *entry = find_failure(baseline, name);
    return entry && listed_status_expects(entry->listed, status);
}

void baseline_mark(const Baseline *baseline, Result *result)
{
    Status status = result->status;
    const Entry *failure = find_failure(baseline, result->name);
    const Entry *flake =
        failure || status != STATUS_PASS ? find_match(baseline->flakes, result->name) : NULL;
    const Entry *entry = flake ? flake : failure;
    if (!entry || status == STATUS_ERROR || (flake && status == STATUS_SKIP))
        return;
    bool is_listed = !flake && listed_status_expects(failure->listed, status);
    result->baseline = flake       ? STATUS_FLAKE
                       : is_listed ? status
                                   : (Status)g_bit_nth_lsf(failure->listed->failures, -1);
    text_set(&result->baseline_line, entry->place);
    if (status != STATUS_SKIP || result_is_device_skip(result))
        result->expected = flake || is_listed ? EXPECTED_YES : EXPECTED_NO;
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

static void find_stale_entries(const GPtrArray *entries, GHashTable *names, GPtrArray *problems)
{
    unsigned stale = 0;
    for (unsigned n = 0; n < entries->len; n++) {
        const Entry *entry = entries->pdata[n];
        if (!fits_any(entry, names) && stale++ < STALE_SHOWN) {
            g_ptr_array_add(problems,
                            problem_new(EXIT_AS_EXPECTED, NULL,
                                        "%s: stale entry: '%s' fits no case of these specs",
                                        entry->place, entry->text));
        }
    }
    if (stale > STALE_SHOWN) {
        g_ptr_array_add(problems, problem_new(EXIT_AS_EXPECTED, NULL, "and %u more like it",
                                              stale - STALE_SHOWN));
    }
}

void baseline_find_stale(const Baseline *baseline, const GPtrArray *cases, GPtrArray *problems)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned n = 0; n < cases->len; n++)
        g_hash_table_add(names, ((const Case *)cases->pdata[n])->name);
    find_stale_entries(baseline->failures, names, problems);
    find_stale_entries(baseline->skips, names, problems);
    find_stale_entries(baseline->flakes, names, problems);
}

/* A name that starts with the id, and goes on with a suffix or an ending: not 1.20 for 1.2. */
static bool is_file_of_version(const char *file, const char *plain_id)
{
    const char *rest = g_str_has_prefix(file, plain_id) ? file + strlen(plain_id) : NULL;
    return rest && (!*rest || *rest == '-' || (*rest == '.' && !g_ascii_isdigit(rest[1])));
}

void baseline_check_version(const char *folder, const DeviceRecord *device, GPtrArray *problems)
{
    g_autoptr(GDir) files = folder && *device->aliases ? g_dir_open(folder, 0, NULL) : NULL;
    if (!files)
        return;
    const char *plain_id = device->aliases[g_strv_length(device->aliases) - 1];
    g_autofree char *driver = g_strconcat(device->backend, "-", device->driver, "-", NULL);
    g_strdelimit(driver, " /", '-');
    g_autofree char *other = NULL;
    for (const char *file; (file = g_dir_read_name(files));) {
        if (is_file_of_version(file, plain_id))
            return;
        if (g_ascii_strncasecmp(file, driver, strlen(driver)) == 0 &&
            (!other || strverscmp(file, other) > 0))
            text_set(&other, file);
    }
    if (other) {
        g_ptr_array_add(problems, problem_new(EXIT_AS_EXPECTED, NULL,
                                              "%s has no file for %s, though it has %s for another "
                                              "version",
                                              folder, plain_id, other));
    }
}
