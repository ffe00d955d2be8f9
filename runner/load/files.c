#include "runner/load/files.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "runner/plan/snippet.h"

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

static bool check_size(const char *path, uint64_t size, GError **error)
{
    if (size > MAX_TEXT_BYTES)
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_LIMIT, "%s: larger than the limit of %d MiB",
                    path, MAX_TEXT_BYTES >> 20);
    return size <= MAX_TEXT_BYTES;
}

static bool check_file(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: not a regular file", path);
    else
        return check_size(path, status.st_size, error);
    return false;
}

char *accept_text(const char *path, const char *text, size_t size, GError **error)
{
    const char *end;
    if (!check_size(path, size, error))
        return NULL;
    if (!g_utf8_validate_len(text, size, &end)) {
        Snippet place = {path, 1 + count_character(text, end - text, '\n')};
        snippet_fail(&place, error, SPEC_ERROR_FILE, "this is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    const char *mark = "\xef\xbb\xbf";
    return g_strdup(g_str_has_prefix(text, mark) ? text + strlen(mark) : text);
}

char *read_text_file(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    size_t size;
    if (!check_file(path, error))
        return NULL;
    if (!g_file_get_contents(path, &text, &size, &cause)) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, cause->message);
        return NULL;
    }
    return accept_text(path, text, size, error);
}
