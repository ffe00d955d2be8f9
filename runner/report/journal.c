#include "runner/report/journal.h"

#include "runner/load/suite.h"

#include <fcntl.h>
#include <unistd.h>

#define JOURNAL_FILE "started.jsonl"

struct Journal {
    char *path;
    RecordWriter *writer;
    GHashTable *suspicions; /* by device and case */
};

static char *suspect_key(const char *device_id, const char *name)
{
    return g_strconcat(device_id, " ", name, NULL);
}

static bool note_suspects(void *context, json_t *record, GError **error G_GNUC_UNUSED)
{
    Journal *journal = context;
    Suspicion suspicion =
        json_is_true(json_object_get(record, "alone")) ? SUSPICION_ALONE : SUSPICION_PRESENT;
    size_t n;
    json_t *name;
    json_array_foreach (json_object_get(record, "cases"), n, name) {
        g_hash_table_insert(journal->suspicions,
                            suspect_key(record_text(record, "device"), json_string_value(name)),
                            GINT_TO_POINTER(suspicion));
    }
    return true;
}

/* A new file survives a loss of power only if its folder does. */
static void sync_folder(const char *folder)
{
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static void journal_free(Journal *journal)
{
    record_writer_free(journal->writer);
    g_hash_table_unref(journal->suspicions);
    g_free(journal->path);
    g_free(journal);
}

Journal *journal_open(const char *folder, bool resume, GError **error)
{
    Journal *journal = g_new(Journal, 1);
    journal->path = g_build_filename(folder, JOURNAL_FILE, NULL);
    journal->suspicions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    journal->writer =
        record_writer_open(journal->path, resume ? WRITE_APPEND : WRITE_REPLACE, error);
    if (!journal->writer || !records_read(journal->path, note_suspects, journal, error)) {
        journal_free(journal);
        return NULL;
    }
    sync_folder(folder);
    return journal;
}

Suspicion journal_suspicion(const Journal *journal, const char *device_id, const char *name)
{
    g_autofree char *key = suspect_key(device_id, name);
    return GPOINTER_TO_INT(g_hash_table_lookup(journal->suspicions, key));
}

bool journal_add(Journal *journal, const char *device_id, const GPtrArray *tests, bool alone,
                 GError **error)
{
    json_t *names = json_array();
    for (unsigned n = 0; n < tests->len; n++)
        json_array_append_new(names, json_string(((const Case *)tests->pdata[n])->name));
    g_autoptr(json_t) record =
        json_pack("{ss so sb}", "device", device_id, "cases", names, "alone", alone);
    return record_writer_add(journal->writer, record, error) &&
           record_writer_sync(journal->writer, error);
}

void journal_close(Journal *journal)
{
    if (!journal)
        return;
    unlink(journal->path);
    journal_free(journal);
}
