#include "runner/result/value_files.h"

#include <errno.h>
#include <unistd.h>

enum {
    NAME_LENGTH = 40 /* of SHA-1 in hexadecimal */
};

static bool is_digest(const char *name)
{
    return strlen(name) == NAME_LENGTH && strspn(name, "0123456789abcdef") == NAME_LENGTH;
}

static bool write_as(const char *folder, const char *name, GBytes *contents, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) < 0) {
        g_set_error(error, G_FILE_ERROR, g_file_error_from_errno(errno), "%s: %s", folder,
                    g_strerror(errno));
        return false;
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ||
           g_file_set_contents(path, g_bytes_get_data(contents, NULL),
                               (gssize)g_bytes_get_size(contents), error);
}

char *value_file_write(const char *folder, GBytes *contents, GError **error)
{
    g_autofree char *name = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, contents);
    return write_as(folder, name, contents, error) ? g_steal_pointer(&name) : NULL;
}

GBytes *value_file_read(const Result *result, const json_t *record)
{
    const char *name = record_text(record, "file");
    if (!result->values_folder || !is_digest(name))
        return NULL;
    g_autofree char *path = g_build_filename(result->values_folder, name, NULL);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

bool value_files_copy(const Result *result, const char *folder, GError **error)
{
    const char *buffer;
    json_t *record;
    json_object_foreach (result->values, buffer, record) {
        g_autoptr(GBytes) contents = value_file_read(result, record);
        if (contents && !write_as(folder, record_text(record, "file"), contents, error))
            return false;
    }
    return true;
}

void value_files_remove(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (is_digest(name))
            unlink(path);
    }
    rmdir(folder);
}
