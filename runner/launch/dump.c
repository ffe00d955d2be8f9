#include "runner/launch/dump.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "runner/load/npy.h"

static bool is_among(const char *path, GHashTable *files)
{
    GStatBuf own, other;
    if (g_stat(path, &own) != 0)
        return false;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, files);
    for (gpointer file; g_hash_table_iter_next(&iterator, &file, NULL);) {
        if (g_stat(file, &other) == 0 && other.st_dev == own.st_dev && other.st_ino == own.st_ino)
            return true;
    }
    return false;
}

bool memories_dump(const GArray *memories, const char *folder, GHashTable *inputs, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: cannot make the folder: %s", folder,
                    g_strerror(errno));
        return false;
    }
    for (guint n = 0; n < memories->len; n++) {
        const Memory *memory = &g_array_index(memories, Memory, n);
        if (!memory->buffer)
            continue;
        g_autofree char *path = g_strdup_printf("%s/%s.npy", folder, memory->name);
        if (is_among(path, inputs)) {
            g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE,
                        "%s: --dump would replace this file, which the case reads; copy it out of "
                        "that folder",
                        path);
            return false;
        }
        /* Another case may have the old file mapped, and must not see it change. */
        g_unlink(path);
        if (!npy_write(path, memory->buffer, memory_final(memory, 0), error))
            return false;
    }
    return true;
}
