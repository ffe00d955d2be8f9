#include "runner/execute/shelf.h"

/* Cases that share a kernel are of one spec, and so come close together. */
enum {
    KEPT_KERNELS = 32
};

typedef struct {
    Shader *shader;
    Kernel *kernel;
} Entry;

struct Shelf {
    const Backend *backend;
    GQueue entries; /* the last used first */
};

Shelf *shelf_new(const Backend *backend)
{
    Shelf *shelf = g_new0(Shelf, 1);
    shelf->backend = backend;
    return shelf;
}

static void keep_only(Shelf *shelf, unsigned count)
{
    while (shelf->entries.length > count) {
        g_autofree Entry *entry = g_queue_pop_tail(&shelf->entries);
        shelf->backend->release(entry->kernel);
        shader_unref(entry->shader);
    }
}

void shelf_free(Shelf *shelf)
{
    if (shelf)
        keep_only(shelf, 0);
    g_free(shelf);
}

Kernel *shelf_find(Shelf *shelf, const Shader *shader)
{
    for (GList *link = shelf->entries.head; link; link = link->next) {
        const Entry *entry = link->data;
        if (!shader_equal(entry->shader, shader))
            continue;
        g_queue_unlink(&shelf->entries, link);
        g_queue_push_head_link(&shelf->entries, link);
        return entry->kernel;
    }
    return NULL;
}

void shelf_add(Shelf *shelf, Shader *shader, Kernel *kernel)
{
    g_queue_push_head(&shelf->entries,
                      g_memdup2(&(Entry){shader_ref(shader), kernel}, sizeof(Entry)));
}

void shelf_take(Shelf *shelf, Shelf *from)
{
    while (from->entries.length)
        g_queue_push_head_link(&shelf->entries, g_queue_pop_tail_link(&from->entries));
    keep_only(shelf, KEPT_KERNELS);
}
