#include "runner/kernel/cache.h"

#include <string.h>

enum {
    MAX_ENTRIES = 256
};

typedef struct {
    FeatureSet layouts;
    size_t word_count;
    uint32_t words[];
} Entry;

static GHashTable *entries;

Module *cache_find(const char *glsl, FeatureSet *layouts)
{
    const Entry *entry = entries ? g_hash_table_lookup(entries, glsl) : NULL;
    if (!entry)
        return NULL;
    *layouts = entry->layouts;
    return module_new(entry->words, entry->word_count);
}

void cache_add(const char *glsl, const Module *module, FeatureSet layouts)
{
    if (!entries)
        entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (g_hash_table_size(entries) == MAX_ENTRIES)
        g_hash_table_remove_all(entries);
    size_t bytes = module->word_count * sizeof *module->words;
    Entry *entry = g_malloc(sizeof *entry + bytes);
    *entry = (Entry){layouts, module->word_count};
    memcpy(entry->words, module->words, bytes);
    g_hash_table_insert(entries, g_strdup(glsl), entry);
}
