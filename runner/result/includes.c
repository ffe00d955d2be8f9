#include "runner/result/includes.h"

#include <stdlib.h>

static GStrv split_real_path(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *absolute = g_canonicalize_filename(real ? real : path, NULL);
    return g_strsplit(absolute + 1, "/", -1);
}

static char *relative_path(const char *folder, const char *path)
{
    g_auto(GStrv) from = split_real_path(folder);
    g_autofree char *path_folder = g_path_get_dirname(path);
    g_auto(GStrv) to = split_real_path(path_folder);
    size_t shared = 0;
    while (from[shared] && g_strcmp0(from[shared], to[shared]) == 0)
        shared++;
    GString *relative = g_string_new(NULL);
    for (size_t n = shared; from[n]; n++)
        g_string_append(relative, "../");
    for (size_t n = shared; to[n]; n++)
        g_string_append_printf(relative, "%s/", to[n]);
    /* Left unresolved, so that a link which is pointed elsewhere counts as a change. */
    g_autofree char *name = g_path_get_basename(path);
    return g_string_free(g_string_append(relative, name), false);
}

json_t *includes_describe(GHashTable *digests_by_path, const char *spec_path)
{
    g_autofree char *folder = g_path_get_dirname(spec_path);
    g_autoptr(GList) paths =
        g_list_sort(g_hash_table_get_keys(digests_by_path), (GCompareFunc)strcmp);
    json_t *includes = paths ? json_object() : NULL;
    for (const GList *path = paths; path; path = path->next) {
        g_autofree char *relative = relative_path(folder, path->data);
        g_autofree char *name = g_utf8_make_valid(relative, -1);
        record_set_text(includes, name, g_hash_table_lookup(digests_by_path, path->data));
    }
    return includes;
}

char *include_path(const char *spec_path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(spec_path);
    return g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, NULL);
}

const char *includes_find_change(const json_t *one, const json_t *other)
{
    const char *name;
    json_t *digest;
    json_object_foreach ((json_t *)one, name, digest) {
        const json_t *other_digest = json_object_get(other, name);
        if (other_digest && !json_equal(digest, other_digest))
            return name;
    }
    return NULL;
}
