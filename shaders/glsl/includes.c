#include "shaders/glsl/includes.h"

#include "shaders/glsl/source.h"

/* docs/limits.md lists these. */
enum {
    MAX_DEPTH = 32,
    MAX_INCLUDES = 1024,
    MAX_BYTES = 4 << 20,
    MAX_LINES = 250000,
};

static void include_clear(void *pointer)
{
    Include *include = pointer;
    g_free(include->name);
    g_free(include->text);
    g_free(include->sha256);
}

static bool count_text(Includes *includes, const char *text)
{
    for (const char *at = text; *at; at++) {
        includes->bytes++;
        includes->lines += *at == '\n';
    }
    return (includes->bytes <= MAX_BYTES && includes->lines <= MAX_LINES) ||
           shader_fail(&includes->error, SHADER_ERROR_LIMIT, (SourceLine){0},
                       "the kernel with its includes is larger than %d MiB or %d lines",
                       MAX_BYTES >> 20, MAX_LINES);
}

Includes *includes_new(const IncludeRules *rules, const char *kernel)
{
    Includes *includes = g_new(Includes, 1);
    *includes = (Includes){*rules, g_array_new(false, false, sizeof(Include))};
    g_array_set_clear_func(includes->files, include_clear);
    count_text(includes, kernel);
    return includes;
}

void includes_free(Includes *includes)
{
    if (!includes)
        return;
    g_array_unref(includes->files);
    g_clear_error(&includes->error);
    g_free(includes);
}

const Include *includes_file(const Includes *includes, unsigned number)
{
    return &g_array_index(includes->files, Include, number - 1);
}

static bool has_room(Includes *includes, unsigned parent)
{
    unsigned depth = 0;
    for (; parent; parent = includes_file(includes, parent)->parent)
        depth++;
    if (depth == MAX_DEPTH)
        return shader_fail(&includes->error, SHADER_ERROR_LIMIT, (SourceLine){0},
                           "includes are nested more than %d deep", MAX_DEPTH);
    return includes->files->len < MAX_INCLUDES ||
           shader_fail(&includes->error, SHADER_ERROR_LIMIT, (SourceLine){0},
                       "the kernel has more than %d includes", MAX_INCLUDES);
}

static char *find_file(Includes *includes, const char *name, unsigned parent)
{
    g_autofree char *beside = g_path_get_dirname(parent ? includes_file(includes, parent)->path
                                                        : includes->rules.kernel_file);
    g_autoptr(GPtrArray) folders = g_ptr_array_new();
    g_ptr_array_add(folders, beside);
    for (const char *const *own = includes->rules.folders; own && *own; own++)
        g_ptr_array_add(folders, (char *)*own);
    g_ptr_array_add(folders, (char *)includes->rules.library);
    for (guint n = 0; n < folders->len && folders->pdata[n]; n++) {
        g_autofree char *path = g_build_filename(folders->pdata[n], name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    shader_fail(&includes->error, SHADER_ERROR_INVALID, (SourceLine){0},
                "\"%s\" is neither beside this file nor in %sshaders/include/", name,
                includes->rules.folders ? "\"include_dirs\" or " : "");
    return NULL;
}

unsigned includes_add(Includes *includes, const char *name, unsigned parent)
{
    if (includes->error || !has_room(includes, parent))
        return 0;
    g_autofree char *path = find_file(includes, name, parent);
    g_autofree char *text = path ? includes->rules.read(path, &includes->error) : NULL;
    if (!text || !count_text(includes, text))
        return 0;
    Include include = {parent, g_strdup(name), g_intern_string(path), glsl_embeddable(text),
                       g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)};
    g_array_append_val(includes->files, include);
    return includes->files->len;
}

void includes_note(const Includes *includes, GHashTable *digests)
{
    for (unsigned n = 0; digests && includes && n < includes->files->len; n++) {
        const Include *file = includes_file(includes, n + 1);
        g_hash_table_insert(digests, g_strdup(file->path), g_strdup(file->sha256));
    }
}
