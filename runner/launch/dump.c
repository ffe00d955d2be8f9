#include "runner/launch/dump.h"

#include <errno.h>

#include "runner/load/npy.h"

bool memories_dump(const GArray *memories, const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: cannot make the folder: %s", folder,
                    g_strerror(errno));
        return false;
    }
    for (guint n = 0; n < memories->len; n++) {
        const Memory *memory = &g_array_index(memories, Memory, n);
        g_autofree char *path = g_strdup_printf("%s/%s.npy", folder, memory->name);
        if (memory->buffer && !npy_write(path, memory->buffer, memory_final(memory, 0), error))
            return false;
    }
    return true;
}
