#include "runner/kernel/cache.h"

#include <glib/gstdio.h>
#include <glslang/build_info.h>
#include <spirv-tools/libspirv.h>
#include <string.h>

enum {
    /* A case is set up several times, which must stay quick where no file can be written. */
    REMEMBERED_ENTRIES = 256,
    /* The first two digits of a name are its folder, so the disk holds at most 256 times this. */
    FOLDER_ENTRIES = 128,
    DIGEST_BYTES = 32,
};

/* A file's contents. */
typedef struct {
    uint8_t digest[DIGEST_BYTES]; /* of the file's name and of the rest */
    FeatureSet layouts;
    uint32_t words[];
} Entry;

static bool disabled;
static GHashTable *remembered; /* from a name to the GBytes of an Entry */

void cache_disable(void)
{
    disabled = true;
}

/* The binary's size and time stand for the compilers in it, and for what it does to their work. */
static char *entry_name(const char *glsl)
{
    struct stat binary;
    if (disabled || stat("/proc/self/exe", &binary) != 0)
        return NULL;
    g_autofree char *text = g_strdup_printf(
        "%s %d.%d.%d %s %jd %jd.%ld\n%s", CROSSLANE_VERSION, GLSLANG_VERSION_MAJOR,
        GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH, spvSoftwareVersionString(),
        (intmax_t)binary.st_size, (intmax_t)binary.st_mtim.tv_sec, binary.st_mtim.tv_nsec, glsl);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
}

static char *entry_path(const char *name)
{
    return g_strdup_printf("%s/crosslane/spirv/%.2s/%s", g_get_user_cache_dir(), name, name + 2);
}

static void digest_entry(const char *name, const Entry *entry, size_t size, uint8_t *digest)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)name, -1);
    g_checksum_update(checksum, (const guchar *)entry + DIGEST_BYTES, (gssize)size - DIGEST_BYTES);
    g_checksum_get_digest(checksum, digest, &(gsize){DIGEST_BYTES});
}

static void remember(const char *name, GBytes *entry)
{
    if (!remembered)
        remembered =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    if (g_hash_table_size(remembered) == REMEMBERED_ENTRIES)
        g_hash_table_remove_all(remembered);
    g_hash_table_insert(remembered, g_strdup(name), entry);
}

static GBytes *read_entry(const char *name)
{
    g_autofree char *path = entry_path(name);
    g_autofree Entry *entry = NULL;
    size_t size;
    if (!g_file_get_contents(path, (char **)&entry, &size, NULL) || size < sizeof *entry)
        return NULL;
    uint8_t digest[DIGEST_BYTES];
    digest_entry(name, entry, size, digest);
    if (memcmp(digest, entry->digest, sizeof digest) != 0)
        return NULL;
    return g_bytes_new_take(g_steal_pointer(&entry), size);
}

Module *cache_find(const char *glsl, FeatureSet *layouts)
{
    g_autofree char *name = entry_name(glsl);
    GBytes *bytes = name && remembered ? g_hash_table_lookup(remembered, name) : NULL;
    if (name && !bytes && (bytes = read_entry(name)))
        remember(name, bytes);
    if (!bytes)
        return NULL;
    size_t size;
    const Entry *entry = g_bytes_get_data(bytes, &size);
    *layouts = entry->layouts;
    return module_new(entry->words, (size - sizeof *entry) / sizeof *entry->words);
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

void cache_add(const char *glsl, const Module *module, FeatureSet layouts)
{
    g_autofree char *name = entry_name(glsl);
    if (!name)
        return;
    size_t size = sizeof(Entry) + module->word_count * sizeof *module->words;
    Entry *entry = g_malloc(size);
    entry->layouts = layouts;
    memcpy(entry->words, module->words, size - sizeof *entry);
    digest_entry(name, entry, size, entry->digest);
    g_autofree char *path = entry_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    make_room(folder);
    g_file_set_contents(path, (const char *)entry, (gssize)size, NULL);
    remember(name, g_bytes_new_take(entry, size));
}
