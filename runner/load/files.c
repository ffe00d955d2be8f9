#include "runner/load/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

unsigned count_character(const char *text, size_t size, char wanted)
{
    unsigned count = 0;
    for (size_t n = 0; n < size; n++)
        count += text[n] == wanted;
    return count;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static bool check_size(const char *path, uint64_t size, int limit, GError **error)
{
    if (size > (uint64_t)limit)
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_LIMIT, "%s: larger than the limit of %d MiB",
                    path, limit >> 20);
    return size <= (uint64_t)limit;
}

static bool check_file(const char *path, int limit, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: not a regular file", path);
    else
        return check_size(path, status.st_size, limit, error);
    return false;
}

static char *copy_text(const char *path, const char *text, size_t size, GError **error)
{
    const char *end;
    if (!g_utf8_validate_len(text, size, &end)) {
        Snippet place = {path, 1 + count_character(text, end - text, '\n')};
        snippet_fail(&place, error, SPEC_ERROR_FILE, "this is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    const char *mark = BYTE_ORDER_MARK;
    return g_strdup(g_str_has_prefix(text, mark) ? text + strlen(mark) : text);
}

char *accept_text(const char *path, const char *text, size_t size, GError **error)
{
    return check_size(path, size, MAX_TEXT_BYTES, error) ? copy_text(path, text, size, error)
                                                         : NULL;
}

char *read_text_file(const char *path, GError **error)
{
    return read_text_file_within(path, MAX_TEXT_BYTES, error);
}

char *read_text_file_within(const char *path, int limit, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    size_t size;
    if (!check_file(path, limit, error))
        return NULL;
    if (!g_file_get_contents(path, &text, &size, &cause)) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, cause->message);
        return NULL;
    }
    return check_size(path, size, limit, error) ? copy_text(path, text, size, error) : NULL;
}

char *path_beside(const Snippet *name)
{
    g_autofree char *folder = g_path_get_dirname(name->file);
    return g_path_is_absolute(name->text) || g_str_equal(folder, ".")
               ? g_strdup(name->text)
               : g_build_filename(folder, name->text, NULL);
}

char *digest_file(GBytes *file)
{
    size_t size;
    const guchar *bytes = g_bytes_get_data(file, &size);
    size_t mark = strlen(BYTE_ORDER_MARK);
    if (size >= mark && memcmp(bytes, BYTE_ORDER_MARK, mark) == 0)
        return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes + mark, size - mark);
    return g_compute_checksum_for_data(G_CHECKSUM_SHA256, bytes, size);
}

GBytes *map_file(const Snippet *place, const char *path, GHashTable *digests, GError **error)
{
    GStatBuf status;
    g_autoptr(GError) failure = NULL;
    const char *cause = g_stat(path, &status) != 0 ? g_strerror(errno)
                        : !S_ISREG(status.st_mode) ? "not a regular file"
                                                   : NULL;
    g_autoptr(GMappedFile) file = cause ? NULL : g_mapped_file_new(path, false, &failure);
    if (!file) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path,
                    cause ? cause : failure->message);
        if (place && place->file)
            g_prefix_error(error, "%s:%u: ", place->file, place->line);
        return NULL;
    }
    GBytes *bytes = g_mapped_file_get_bytes(file);
    if (digests)
        g_hash_table_insert(digests, g_strdup(path), digest_file(bytes));
    return bytes;
}
