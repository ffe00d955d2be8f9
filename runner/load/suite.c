/* Paths to spec files, and their names. */
#include "runner/load/suite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "runner/load/files.h"
#include "runner/load/folders.h"
#include "runner/load/loader.h"
#include "runner/load/own/shader.h"

#define SUITE_MARKER ".crosslane-suite"

typedef struct {
    Suite *suite;
    const char *root;
    GHashTable *visited; /* real paths, so that nothing is loaded twice and links cannot loop */
    GHashTable *cases;   /* by name */
    GHashTable *folders; /* to what path_in_suite gives */
} Search;

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* A folder's path below the nearest one with a marker, which may be itself; NULL if none has. */
static char *path_in_suite(const char *folder)
{
    g_autofree char *real = realpath(folder, NULL);
    g_autofree char *whole = g_build_filename(real ? real : "", "/", NULL);
    for (size_t length = strlen(whole); length-- > 0;) {
        g_autofree char *above = whole[length] == '/' ? g_strndup(whole, length + 1) : NULL;
        if (above && holds(above, SUITE_MARKER))
            return g_strdup(whole + length + 1);
    }
    return NULL;
}

/* Likewise for a file. The search is made once for each folder. */
static char *file_in_suite(const Search *search, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(path);
    if (!g_hash_table_contains(search->folders, folder))
        g_hash_table_insert(search->folders, g_strdup(folder), path_in_suite(folder));
    const char *below = g_hash_table_lookup(search->folders, folder);
    return below ? g_strconcat(below, base, NULL) : NULL;
}

static char *spec_name(const Search *search, const char *path)
{
    g_autofree char *below = file_in_suite(search, path);
    if (!below && g_str_equal(path, search->root))
        below = g_path_get_basename(path);
    if (!below) {
        const char *rest = path + strlen(search->root);
        below = g_strdup(rest + strspn(rest, "/"));
    }
    if (loader_find(below))
        *strrchr(below, '.') = '\0';
    g_autofree char *valid = g_utf8_make_valid(g_strdelimit(below, "/", '.'), -1);
    return g_strcanon(g_str_to_ascii(valid, "C"), NAME_CHARACTERS, '_');
}

static bool claim_names(Search *search, const Spec *spec, GError **error)
{
    for (guint n = 0; n < spec->cases->len; n++) {
        Case *test = spec->cases->pdata[n];
        const Case *other = g_hash_table_lookup(search->cases, test->name);
        if (!other) {
            g_hash_table_insert(search->cases, test->name, test);
            continue;
        }
        while (n-- > 0)
            g_hash_table_remove(search->cases, ((Case *)spec->cases->pdata[n])->name);
        return snippet_fail(&(Snippet){spec->path, spec->names_line}, error, SPEC_ERROR_VALUE,
                            "two cases are named %s; the other is in %s", test->name,
                            other->spec->path);
    }
    return true;
}

static bool add_file(Search *search, const char *path, GError **error)
{
    if (!loader_find(path) && own_shader_has_suffix(path)) {
        g_autofree char *quoted = g_shell_quote(path);
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE,
                    "%s: this is a shader, not a spec; for a spec that runs it: crosslane new %s",
                    path, quoted);
        return false;
    }
    g_autofree char *name = spec_name(search, path);
    g_autoptr(Spec) spec = spec_load(path, name, error);
    if (!spec || !claim_names(search, spec, error))
        return false;
    g_free(spec->root);
    spec->root = g_strdup(search->root);
    g_ptr_array_extend(search->suite->cases, spec->cases, NULL, NULL);
    g_ptr_array_add(search->suite->specs, g_steal_pointer(&spec));
    return true;
}

static void add_path(Search *search, const char *path);

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool is_test(const char *path)
{
    const Loader *loader = loader_find(path);
    return loader && (!loader->is_test || loader->is_test(path));
}

static bool add_folder(Search *search, const char *path, GError **error)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, g_strerror(errno));
        return false;
    }
    g_autoptr(GPtrArray) children = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *child = g_build_filename(path, name, NULL);
        if (*name != '.' && (g_file_test(child, G_FILE_TEST_IS_DIR) || is_test(child)))
            g_ptr_array_add(children, g_steal_pointer(&child));
    }
    g_ptr_array_sort(children, compare_paths);
    for (guint n = 0; n < children->len; n++)
        add_path(search, children->pdata[n]);
    return true;
}

static void add_path(Search *search, const char *path)
{
    GError *problem = NULL;
    char *real = realpath(path, NULL);
    if (!real)
        g_set_error(&problem, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, g_strerror(errno));
    else if (g_hash_table_add(search->visited, real))
        (g_file_test(path, G_FILE_TEST_IS_DIR) ? add_folder : add_file)(search, path, &problem);
    if (problem)
        g_ptr_array_add(search->suite->problems, problem);
}

Suite *suite_load(const char *const *paths)
{
    Suite *suite = g_new(Suite, 1);
    *suite = (Suite){
        .specs = g_ptr_array_new_with_free_func((GDestroyNotify)spec_free),
        .cases = g_ptr_array_new(),
        .problems = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free),
    };
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, free, NULL);
    g_autoptr(GHashTable) cases = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (; *paths; paths++)
        add_path(&(Search){suite, *paths, visited, cases, folders}, *paths);
    return suite;
}

void suite_free(Suite *suite)
{
    if (!suite)
        return;
    g_ptr_array_unref(suite->specs);
    g_ptr_array_unref(suite->cases);
    g_ptr_array_unref(suite->problems);
    g_free(suite);
}

char *installed_folder(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    /* Once it has left its build folder, the source tree may be of another version. */
    const char *source = g_str_has_prefix(program, CROSSLANE_BUILD "/") ? CROSSLANE_SOURCE : NULL;
    /* From the program's folder: installed or unpacked, and in build/ of a tree that was copied. */
    const char *homes[] = {CROSSLANE_DATA, "..", source, NULL};
    for (size_t n = 0; homes[n]; n++) {
        g_autofree char *home = g_canonicalize_filename(homes[n], folder);
        if (holds(home, "spec/" SUITE_MARKER))
            return g_build_filename(home, name, NULL);
    }
    return NULL;
}
