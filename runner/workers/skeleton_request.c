#include "runner/workers/skeleton_request.h"

#include "runner/export/skeleton.h"

/* A word of the command line need not be UTF-8, so it travels escaped. */
static json_t *write_word(const char *word)
{
    g_autofree char *escaped = word ? g_strescape(word, NULL) : NULL;
    return json_string(escaped);
}

static char *read_word(Pool *pool, const json_t *word)
{
    return word ? pool_own(pool, g_strcompress(json_string_value(word))) : NULL;
}

static json_t *write_path(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return write_word(absolute);
}

json_t *skeleton_request(const char *path, char *const *defines, char *const *include_folders,
                         const char *entry)
{
    json_t *macros = json_array();
    for (; *defines; defines++)
        json_array_append_new(macros, write_word(*defines));
    json_t *folders = json_array();
    for (; *include_folders; include_folders++)
        json_array_append_new(folders, write_path(*include_folders));
    return json_pack("{ss so so so so*}", "do", "new", "path", write_path(path), "defines", macros,
                     "include_folders", folders, "entry", write_word(entry));
}

static Define split_define(Pool *pool, const char *word)
{
    size_t length = strcspn(word, "=");
    return (Define){pool_own(pool, g_strndup(word, length)),
                    word[length] ? word + length + 1 : "1"};
}

char *skeleton_answer(const json_t *request, GError **error)
{
    g_autoptr(GPtrArray) pool = pool_new();
    const json_t *macros = json_object_get(request, "defines");
    g_autofree Define *defines = g_new(Define, json_array_size(macros));
    for (size_t n = 0; n < json_array_size(macros); n++)
        defines[n] = split_define(pool, read_word(pool, json_array_get(macros, n)));
    const json_t *listed = json_object_get(request, "include_folders");
    g_autofree const char **folders = g_new0(const char *, json_array_size(listed) + 1);
    for (size_t n = 0; n < json_array_size(listed); n++)
        folders[n] = read_word(pool, json_array_get(listed, n));
    Snippet entry = {.text = read_word(pool, json_object_get(request, "entry"))};
    ShaderRequest shader = {.path = read_word(pool, json_object_get(request, "path")),
                            .defines = defines,
                            .define_count = json_array_size(macros),
                            .include_folders = folders,
                            .entry = entry.text ? &entry : NULL};
    return skeleton_write(&shader, error);
}
