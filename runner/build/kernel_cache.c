#include "runner/build/kernel_cache.h"

/* Cases that share a kernel are of one spec, and so come close together. */
enum {
    KEPT_KERNELS = 32
};

typedef struct {
    Shader *shader;
    Kernel *kernel;
} Entry;

struct KernelCache {
    const Backend *backend;
    GQueue entries; /* the last used first */
};

KernelCache *kernel_cache_new(const Backend *backend)
{
    KernelCache *cache = g_new0(KernelCache, 1);
    cache->backend = backend;
    return cache;
}

static void keep_only(KernelCache *cache, unsigned count)
{
    IN_STAGE(STAGE_DRIVER);
    while (cache->entries.length > count) {
        g_autofree Entry *entry = g_queue_pop_tail(&cache->entries);
        cache->backend->release(entry->kernel);
        shader_unref(entry->shader);
    }
}

void kernel_cache_free(KernelCache *cache)
{
    if (cache)
        keep_only(cache, 0);
    g_free(cache);
}

Kernel *kernel_cache_find(KernelCache *cache, const Shader *shader)
{
    for (GList *link = cache->entries.head; link; link = link->next) {
        const Entry *entry = link->data;
        if (!shader_equal(entry->shader, shader))
            continue;
        g_queue_unlink(&cache->entries, link);
        g_queue_push_head_link(&cache->entries, link);
        return entry->kernel;
    }
    return NULL;
}

void kernel_cache_add(KernelCache *cache, Shader *shader, Kernel *kernel)
{
    g_queue_push_head(&cache->entries,
                      g_memdup2(&(Entry){shader_ref(shader), kernel}, sizeof(Entry)));
}

void kernel_cache_take(KernelCache *cache, KernelCache *from)
{
    while (from->entries.length)
        g_queue_push_head_link(&cache->entries, g_queue_pop_tail_link(&from->entries));
    keep_only(cache, KEPT_KERNELS);
}
