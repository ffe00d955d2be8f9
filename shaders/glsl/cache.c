#include "shaders/glsl/cache.h"

#include <glib/gstdio.h>
#include <glslang/build_info.h>
#include <spirv-tools/libspirv.h>

enum {
    /* A case is set up several times, which must stay quick where no file can be written. */
    REMEMBERED_ENTRIES = 256,
    /* The first two digits of a name are its folder, so the disk holds at most 256 times this. */
    FOLDER_ENTRIES = 128,
    DIGEST_BYTES = 32,
};

/* A file is a digest of its name and of the rest, and then: layouts, includes, and the module. */
#define ENTRY_TYPE "(ta(uss)ay)"

static bool disabled;
static GHashTable *remembered; /* from a name to the GVariant of its entry */

void glsl_cache_disable(void)
{
    disabled = true;
}

/* The binary's size and time stand for the compilers in it, and for what it does to their work. */
static gpointer describe_build(G_GNUC_UNUSED gpointer data)
{
    struct stat binary;
    if (stat("/proc/self/exe", &binary) != 0)
        return NULL;
    return g_strdup_printf("%s %d.%d.%d %s %jd %jd.%ld\n", CROSSLANE_VERSION, GLSLANG_VERSION_MAJOR,
                           GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH, spvSoftwareVersionString(),
                           (intmax_t)binary.st_size, (intmax_t)binary.st_mtim.tv_sec,
                           binary.st_mtim.tv_nsec);
}

static char *entry_name(const char *glsl)
{
    static GOnce build = G_ONCE_INIT;
    if (disabled || !g_once(&build, describe_build, NULL))
        return NULL;
    g_autofree char *text = g_strconcat(build.retval, glsl, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static char *entry_path(const char *name)
{
    return g_strdup_printf("%s/crosslane/spirv/%.2s/%s", g_get_user_cache_dir(), name, name + 2);
}

static void digest_entry(const char *name, const char *entry, size_t size, char *digest)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)name, -1);
    g_checksum_update(checksum, (const guchar *)entry, (gssize)size);
    g_checksum_get_digest(checksum, (guchar *)digest, &(gsize){DIGEST_BYTES});
}

static void remember(const char *name, GVariant *entry)
{
    if (!remembered)
        remembered =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
    if (g_hash_table_size(remembered) == REMEMBERED_ENTRIES)
        g_hash_table_remove_all(remembered);
    g_hash_table_insert(remembered, g_strdup(name), g_variant_ref_sink(entry));
}

static GVariant *read_entry(const char *name)
{
    g_autofree char *path = entry_path(name);
    g_autofree char *file = NULL;
    size_t size;
    if (!g_file_get_contents(path, &file, &size, NULL) || size < DIGEST_BYTES)
        return NULL;
    char digest[DIGEST_BYTES];
    digest_entry(name, file + DIGEST_BYTES, size - DIGEST_BYTES, digest);
    if (memcmp(digest, file, sizeof digest) != 0)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(file + DIGEST_BYTES, size - DIGEST_BYTES);
    return g_variant_new_from_bytes(G_VARIANT_TYPE(ENTRY_TYPE), bytes, false);
}

/* Asks for the files that glslang asked for, and sees whether the answers are the same. */
static bool same_includes(GVariantIter *stored, Includes *includes)
{
    unsigned parent;
    const char *name, *text;
    while (g_variant_iter_next(stored, "(u&s&s)", &parent, &name, &text)) {
        unsigned number = includes_add(includes, name, parent);
        if (!number || !g_str_equal(includes_file(includes, number)->text, text))
            return false;
    }
    return true;
}

Module *glsl_cache_find(const char *glsl, Includes *includes, FeatureSet *layouts)
{
    g_autofree char *name = entry_name(glsl);
    GVariant *entry = name && remembered ? g_hash_table_lookup(remembered, name) : NULL;
    if (name && !entry && (entry = read_entry(name)))
        remember(name, entry);
    if (!entry)
        return NULL;
    g_autoptr(GVariantIter) stored = NULL;
    g_autoptr(GVariant) words = NULL;
    g_variant_get(entry, "(ta(uss)@ay)", layouts, &stored, &words);
    if (!same_includes(stored, includes))
        return NULL;
    g_autoptr(GBytes) code = g_bytes_new(g_variant_get_data(words), g_variant_get_size(words));
    return module_parse(code, NULL);
}

/* Empties a folder that is full. What is still in use soon comes back. */
static void make_room(const char *folder)
{
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    for (guint n = 0; paths->len >= FOLDER_ENTRIES && n < paths->len; n++)
        g_unlink(paths->pdata[n]);
}

static GVariant *entry_new(const Includes *includes, const Module *module, FeatureSet layouts)
{
    GVariantBuilder files = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uss)"));
    for (unsigned number = 1; number <= includes->files->len; number++) {
        const Include *file = includes_file(includes, number);
        g_autofree char *name = g_utf8_make_valid(file->name, -1);
        g_variant_builder_add(&files, "(uss)", file->parent, name, file->text);
    }
    return g_variant_new("(ta(uss)@ay)", layouts, &files,
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, module->code, true));
}

void glsl_cache_add(const char *glsl, const Includes *includes, const Module *module,
                    FeatureSet layouts)
{
    g_autofree char *name = entry_name(glsl);
    if (!name)
        return;
    GVariant *entry = entry_new(includes, module, layouts);
    remember(name, entry);
    size_t size = g_variant_get_size(entry);
    g_autofree char *file = g_malloc(DIGEST_BYTES + size);
    g_variant_store(entry, file + DIGEST_BYTES);
    digest_entry(name, file + DIGEST_BYTES, size, file);
    g_autofree char *path = entry_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    make_room(folder);
    g_file_set_contents(path, file, (gssize)(DIGEST_BYTES + size), NULL);
}
