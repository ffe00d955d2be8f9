/* Results on disk: reading, merging shards, and writing. */
#include "runner/report/results.h"

#include "runner/report/conditions.h"
#include "runner/result/value_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/file.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    MAX_RECORD_BYTES = 64 << 20,
    MAX_MISSING_SHARDS = 100000, /* more than any run has, so only a damaged count gets there */
};

struct RecordWriter {
    char *path;
    int descriptor;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

bool report_file_error(const char *path, GError **error)
{
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_FILE, "%s: %s", path, g_strerror(errno));
    return false;
}

static bool visit_line(const char *line, size_t size, RecordVisitor *visit, void *context,
                       GError **error)
{
    if (size > MAX_RECORD_BYTES) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX,
                    "the line is longer than the limit of %d MiB", MAX_RECORD_BYTES >> 20);
        return false;
    }
    if (g_str_has_prefix(line, BYTE_ORDER_MARK)) {
        line += strlen(BYTE_ORDER_MARK);
        size -= strlen(BYTE_ORDER_MARK);
    }
    if (strspn(line, " \t\r\n") == size)
        return true;
    json_error_t cause;
    g_autoptr(json_t) record = json_loadb(line, size, JSON_ALLOW_NUL, &cause);
    if (record)
        return visit(context, record, error);
    if (line[size - 1] != '\n')
        return true;
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, "not a JSON record: %s", cause.text);
    return false;
}

/* With its newline. It stops short of the end of a line that is too long, which may have none. */
static bool read_line(FILE *file, GString *line)
{
    g_string_truncate(line, 0);
    for (int byte = 0;
         byte != '\n' && line->len <= MAX_RECORD_BYTES && (byte = getc_unlocked(file)) != EOF;)
        g_string_append_c(line, (char)byte);
    return line->len > 0;
}

bool records_read(const char *path, RecordVisitor *visit, void *context, GError **error)
{
    g_autoptr(FILE) file = fopen(path, "re");
    if (!file)
        return report_file_error(path, error);
    g_autoptr(GString) line = g_string_new(NULL);
    for (unsigned number = 1; read_line(file, line); number++) {
        if (!visit_line(line->str, line->len, visit, context, error)) {
            g_prefix_error(error, "%s:%u: ", path, number);
            return false;
        }
    }
    return !ferror(file) || report_file_error(path, error);
}

static bool add_record(void *results, json_t *record, GError **error)
{
    return results_add(results, record, error);
}

void results_set_values_folder(Results *results, const char *folder)
{
    for (unsigned n = 0; n < results->results->len; n++) {
        Result *result = results->results->pdata[n];
        if (!result->values_folder)
            result->values_folder = g_strdup(folder);
    }
}

static bool add_file(Results *results, const char *path, GError **error)
{
    g_autofree char *file = g_file_test(path, G_FILE_TEST_IS_DIR)
                                ? g_build_filename(path, RESULTS_FILE, NULL)
                                : g_strdup(path);
    unsigned runs_before = results->runs->len;
    if (!records_read(file, add_record, results, error))
        return false;
    if (results->runs->len == runs_before) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, "%s: holds no run record", file);
        return false;
    }
    g_autofree char *parent = g_path_get_dirname(file);
    g_autofree char *folder = g_build_filename(parent, VALUES_FOLDER, NULL);
    results_set_values_folder(results, folder);
    return true;
}

Results *results_read(const char *path, GError **error)
{
    g_autoptr(Results) results = results_new();
    if (!add_file(results, path, error))
        return NULL;
    results_sort(results);
    return g_steal_pointer(&results);
}

/* How many runs are shard `index` of what `sibling` is a shard of. `others` ran other cases. */
static unsigned count_shard(const Results *results, const RunRecord *sibling, const char *id,
                            int64_t index, unsigned *others)
{
    unsigned found = 0;
    for (unsigned n = 0; n < results->runs->len; n++) {
        const RunRecord *run = results->runs->pdata[n];
        if (run->shard_count != sibling->shard_count || run->shard_index != index ||
            !run_record_find_device(run, id))
            continue;
        bool is_alike = g_str_equal(run->selection, sibling->selection);
        found += is_alike;
        *others += !is_alike;
    }
    return found;
}

/* `missing` has the messages so far, since each sibling finds the same shards missing. */
static bool check_shard(Results *results, const RunRecord *sibling, const char *id, int64_t index,
                        GHashTable *missing, GError **error)
{
    unsigned others = 0;
    unsigned found = count_shard(results, sibling, id, index, &others);
    if (found == 1)
        return true;
    g_autofree char *message =
        g_strdup_printf("shard %" PRId64 "/%" PRId64 " for %s %s", index, sibling->shard_count, id,
                        found    ? "is given twice"
                        : others ? "ran other specs or filters than the rest"
                                 : "is missing");
    if (found || others || g_hash_table_size(missing) >= MAX_MISSING_SHARDS) {
        g_set_error_literal(error, REPORT_ERROR, REPORT_ERROR_SHARD, message);
        return false;
    }
    if (g_hash_table_add(missing, g_strdup(message)))
        g_ptr_array_add(results->missing_shards, problem_new(EXIT_ERROR, NULL, "%s", message));
    return true;
}

static bool check_shards(Results *results, GError **error)
{
    g_autoptr(GHashTable) missing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned n = 0; n < results->runs->len; n++) {
        const RunRecord *run = results->runs->pdata[n];
        for (unsigned k = 0; k < run->devices->len; k++) {
            const DeviceRecord *device = run->devices->pdata[k];
            for (int64_t index = 1; index <= run->shard_count; index++) {
                if (!check_shard(results, run, device->id, index, missing, error))
                    return false;
            }
        }
    }
    return true;
}

Results *results_merge_available(const char *const *paths, GError **error)
{
    g_autoptr(Results) results = results_new();
    for (; *paths; paths++) {
        if (!add_file(results, *paths, error))
            return NULL;
    }
    if (!check_shards(results, error) || !conditions_check_merged(results, error))
        return NULL;
    results_sort(results);
    return g_steal_pointer(&results);
}

Results *results_merge(const char *const *paths, GError **error)
{
    g_autoptr(Results) results = results_merge_available(paths, error);
    if (!results || !results->missing_shards->len)
        return g_steal_pointer(&results);
    g_set_error_literal(error, REPORT_ERROR, REPORT_ERROR_SHARD,
                        ((Problem *)results->missing_shards->pdata[0])->message);
    return NULL;
}

static bool write_text(RecordWriter *writer, const char *text, GError **error)
{
    for (size_t size = strlen(text); size > 0;) {
        ssize_t written = write(writer->descriptor, text, size);
        if (written < 0)
            return report_file_error(writer->path, error);
        text += written;
        size -= written;
    }
    return true;
}

/* A last line that lacks only its newline counts for a reader, so it is completed. */
static bool repair_last_line(RecordWriter *writer, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(writer->descriptor, false, error);
    if (!file)
        return false;
    const char *text = g_mapped_file_get_contents(file);
    size_t size = g_mapped_file_get_length(file);
    size_t whole = size;
    while (whole > 0 && text[whole - 1] != '\n')
        whole--;
    if (whole == size)
        return true;
    g_autoptr(json_t) last = json_loadb(text + whole, size - whole, JSON_ALLOW_NUL, NULL);
    if (last)
        return write_text(writer, "\n", error);
    return ftruncate(writer->descriptor, whole) == 0 || report_file_error(writer->path, error);
}

static bool prepare_file(RecordWriter *writer, WriteMode mode, GError **error)
{
    if (writer->descriptor < 0)
        return report_file_error(writer->path, error);
    if (flock(writer->descriptor, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_FILE, "%s: another run is writing it",
                    writer->path);
        return false;
    }
    if (mode == WRITE_APPEND)
        return repair_last_line(writer, error);
    /* EINVAL: a device or a pipe, which holds nothing. */
    return ftruncate(writer->descriptor, 0) == 0 || errno == EINVAL ||
           report_file_error(writer->path, error);
}

RecordWriter *record_writer_open(const char *path, WriteMode mode, GError **error)
{
    g_autoptr(RecordWriter) writer = g_new(RecordWriter, 1);
    writer->path = g_strdup(path);
    writer->descriptor = open(
        path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | (mode == WRITE_NEW ? O_EXCL : 0), 0666);
    return prepare_file(writer, mode, error) ? g_steal_pointer(&writer) : NULL;
}

bool record_writer_add(RecordWriter *writer, const json_t *record, GError **error)
{
    g_autofree char *line = record_line(record);
    return write_text(writer, line, error);
}

bool record_writer_drop_last(RecordWriter *writer, const char *type, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(writer->descriptor, false, error);
    if (!file)
        return false;
    const char *text = g_mapped_file_get_contents(file);
    size_t kept = g_mapped_file_get_length(file);
    while (kept > 0) {
        const char *newline = memrchr(text, '\n', kept - 1);
        size_t start = newline ? (size_t)(newline - text) + 1 : 0;
        g_autoptr(json_t) record = json_loadb(text + start, kept - start, JSON_ALLOW_NUL, NULL);
        if (!g_str_equal(record_text(record, "type"), type))
            break;
        kept = start;
    }
    return kept == g_mapped_file_get_length(file) || ftruncate(writer->descriptor, kept) == 0 ||
           report_file_error(writer->path, error);
}

bool record_writer_sync(RecordWriter *writer, GError **error)
{
    return fdatasync(writer->descriptor) == 0 || errno == EINVAL ||
           report_file_error(writer->path, error);
}

void record_writer_free(RecordWriter *writer)
{
    if (!writer)
        return;
    close(writer->descriptor);
    g_free(writer->path);
    g_free(writer);
}
