#include "runner/workers/skeleton_request.h"

#include "runner/export/skeleton.h"
#include "runner/result/outcome.h"

/* Only the first word that is refused sets the error. */
static json_t *write_word(const char *word, GError **error)
{
    json_t *text = json_string(word);
    if (word && !text && !*error) {
        g_autofree char *shown = g_strescape(word, NULL);
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_VALUE,
                    "\"%s\" is not UTF-8 text, so a spec cannot hold it", shown);
    }
    return text;
}

static json_t *write_path(const char *path, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return write_word(absolute, error);
}

json_t *skeleton_request(const char *path, char *const *defines, char *const *include_folders,
                         const char *entry, GError **error)
{
    json_t *macros = json_array();
    for (; *defines; defines++)
        json_array_append_new(macros, write_word(*defines, error));
    json_t *folders = json_array();
    for (; *include_folders; include_folders++)
        json_array_append_new(folders, write_path(*include_folders, error));
    g_autoptr(json_t) request =
        json_pack("{ss so* so so so*}", "do", "new", "path", write_path(path, error), "defines",
                  macros, "include_folders", folders, "entry", write_word(entry, error));
    return *error ? NULL : g_steal_pointer(&request);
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
        defines[n] = split_define(pool, json_string_value(json_array_get(macros, n)));
    const json_t *listed = json_object_get(request, "include_folders");
    g_autofree const char **folders = g_new0(const char *, json_array_size(listed) + 1);
    for (size_t n = 0; n < json_array_size(listed); n++)
        folders[n] = json_string_value(json_array_get(listed, n));
    Snippet entry = {.text = json_string_value(json_object_get(request, "entry"))};
    ShaderRequest shader = {.path = json_string_value(json_object_get(request, "path")),
                            .defines = defines,
                            .define_count = json_array_size(macros),
                            .include_folders = folders,
                            .entry = entry.text ? &entry : NULL};
    return skeleton_write(&shader, error);
}
