/* Device ids: API, driver and version, with a suffix where two would collide. */
#include "runner/workers/devices.h"

#define LONGEST_WORD 32

/* Appends "-" and the text, cut down to what is safe in a file's name and in a shell. */
static void append_word(GString *id, const char *text)
{
    size_t start = id->len;
    bool separate = start > 0;
    for (; *text && id->len - start < LONGEST_WORD; text++) {
        if (!g_ascii_isalnum(*text) && *text != '.' && *text != '_') {
            separate = id->len > 0;
            continue;
        }
        if (separate)
            g_string_append_c(id, '-');
        g_string_append_c(id, g_ascii_tolower(*text));
        separate = false;
    }
}

/* The devices that have one id so far. */
typedef void AddSuffix(GString *id, const FoundDevice *device, const GPtrArray *rivals);

static void add_name(GString *id, const FoundDevice *device, const GPtrArray *rivals)
{
    const char *name = device->record->name;
    for (unsigned n = 0; n < rivals->len; n++) {
        const FoundDevice *rival = rivals->pdata[n];
        if (rival->listing == device->listing && !g_str_equal(name, rival->record->name)) {
            /* What follows in brackets is mostly versions of the kernel and the compiler. */
            const char *bracket = strstr(name, " (");
            g_autofree char *model = bracket ? g_strndup(name, bracket - name) : g_strdup(name);
            append_word(id, model);
            return;
        }
    }
}

static void append_rank(GString *id, unsigned rank)
{
    if (rank > 1)
        g_string_append_printf(id, "-%u", rank);
}

static void add_rank_in_driver(GString *id, const FoundDevice *device, const GPtrArray *rivals)
{
    unsigned rank = 1;
    for (unsigned n = 0; rivals->pdata[n] != device; n++)
        rank += ((FoundDevice *)rivals->pdata[n])->listing == device->listing;
    append_rank(id, rank);
}

/* LP_NATIVE_VECTOR_WIDTH=128 gives "-width-128". */
static void add_settings(GString *id, const FoundDevice *device,
                         const GPtrArray *rivals G_GNUC_UNUSED)
{
    for (char **setting = device->listing->driver->settings; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        const char *last_word = strrchr(parts[0], '_');
        const char *last_folder = strrchr(parts[1], '/');
        append_word(id, last_word ? last_word + 1 : parts[0]);
        append_word(id, last_folder ? last_folder + 1 : parts[1]);
    }
}

/* The first part of the driver's path that the rivals do not all share. */
static void add_path(GString *id, const FoundDevice *device, const GPtrArray *rivals)
{
    const char *file = device->listing->driver->file;
    size_t shared = SIZE_MAX;
    for (unsigned n = 0; n < rivals->len; n++) {
        const char *other = ((FoundDevice *)rivals->pdata[n])->listing->driver->file;
        size_t same = 0;
        while (file[same] && file[same] == other[same])
            same++;
        if (file[same] != other[same])
            shared = MIN(shared, same);
    }
    if (shared == SIZE_MAX)
        return;
    while (shared > 0 && file[shared - 1] != '/')
        shared--;
    g_autofree char *part = g_strndup(file + shared, strcspn(file + shared, "/"));
    append_word(id, part);
}

static void add_rank(GString *id, const FoundDevice *device, const GPtrArray *rivals)
{
    unsigned index = 0;
    g_ptr_array_find((GPtrArray *)rivals, device, &index);
    append_rank(id, index + 1);
}

/* Returns whether any two devices had the same id. */
static bool separate(GPtrArray *devices, AddSuffix *add_suffix)
{
    bool collided = false;
    g_autofree char **ids = g_new(char *, devices->len);
    for (unsigned n = 0; n < devices->len; n++) {
        const FoundDevice *device = devices->pdata[n];
        g_autoptr(GPtrArray) rivals = g_ptr_array_new();
        for (unsigned other = 0; other < devices->len; other++) {
            if (g_str_equal(device->record->id, ((FoundDevice *)devices->pdata[other])->record->id))
                g_ptr_array_add(rivals, devices->pdata[other]);
        }
        GString *id = g_string_new(device->record->id);
        if (rivals->len > 1) {
            add_suffix(id, device, rivals);
            collided = true;
        }
        ids[n] = g_string_free(id, false);
    }
    for (unsigned n = 0; n < devices->len; n++) {
        FoundDevice *device = devices->pdata[n];
        g_free(device->record->id);
        device->record->id = ids[n];
    }
    return collided;
}

static char *plain_id(const FoundDevice *device)
{
    GString *id = g_string_new(NULL);
    append_word(id, device->record->backend);
    append_word(id, device->record->driver);
    append_word(id, device->record->version);
    return g_string_free(id, false);
}

static void set_aliases(FoundDevice *device)
{
    g_autoptr(GString) with_settings = g_string_new(device->own_id);
    add_settings(with_settings, device, NULL);
    g_autofree char *plain = plain_id(device);
    GStrv *aliases = &device->record->aliases;
    texts_append(aliases, with_settings->str);
    if (!g_str_equal(device->own_id, with_settings->str))
        texts_append(aliases, device->own_id);
    if (!g_str_equal(plain, device->own_id))
        texts_append(aliases, plain);
}

void devices_name(GPtrArray *devices)
{
    for (unsigned n = 0; n < devices->len; n++) {
        FoundDevice *device = devices->pdata[n];
        g_free(device->record->id);
        device->record->id = plain_id(device);
    }
    separate(devices, add_name);
    separate(devices, add_rank_in_driver);
    for (unsigned n = 0; n < devices->len; n++) {
        FoundDevice *device = devices->pdata[n];
        device->own_id = g_strdup(device->record->id);
    }
    separate(devices, add_settings);
    separate(devices, add_path);
    while (separate(devices, add_rank))
        continue;
    for (unsigned n = 0; n < devices->len; n++)
        set_aliases(devices->pdata[n]);
}
