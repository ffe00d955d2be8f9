#include "backends/support.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    WIDEST_ALIGNMENT = 1 << 20
};

static bool tracing;

const CopyRegion copy_regions[COPY_REGION_COUNT] = {
    {.from = 0, .to = 0, .size = 256},
    {.from = 512, .to = 1024, .size = 1028},
    {.from = 2051, .to = 301, .size = 37},
    {.from = 7, .to = SAMPLE_BYTES - 1, .size = 1},
};

void backend_set_trace(bool trace)
{
    tracing = trace;
}

void backend_trace(const char *call)
{
    if (tracing)
        fprintf(stderr, "trace: %s\n", call);
}

char *driver_text(const char *text, size_t size)
{
    return g_strstrip(g_utf8_make_valid(text, (gssize)strnlen(text, size)));
}

static char *first_match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

char *driver_version_in(const char *text)
{
    return first_match("[0-9]+(\\.[0-9]+){1,2}", text);
}

char *driver_word_in(const char *text)
{
    g_autofree char *word = first_match("[A-Za-z0-9]+", text);
    return g_ascii_strdown(word ? word : "unknown", -1);
}

const char *variable_or(const char *name, const char *otherwise)
{
    const char *value = g_getenv(name);
    return value && *value ? value : otherwise;
}

void driver_files_add(GPtrArray *files, const char *file)
{
    g_autofree char *path = g_canonicalize_filename(file, NULL);
    if (!g_ptr_array_find_with_equal_func(files, path, g_str_equal, NULL))
        g_ptr_array_add(files, g_steal_pointer(&path));
}

void driver_files_add_folder(GPtrArray *files, const char *folder, const char *suffix)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    GList *paths = NULL;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        if (g_str_has_suffix(name, suffix))
            paths = g_list_insert_sorted(paths, g_build_filename(folder, name, NULL),
                                         (GCompareFunc)strcmp);
    }
    for (GList *path = paths; path; path = path->next)
        driver_files_add(files, path->data);
    g_list_free_full(paths, g_free);
}

GStrv strings_finish(GPtrArray *strings)
{
    g_ptr_array_add(strings, NULL);
    return (GStrv)g_ptr_array_free(strings, false);
}

bool check_limits_are_usable(const DeviceInfo *info, GError **error)
{
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        bool is_launch = limit <= LIMIT_MAX_GROUPS_Z;
        bool is_alignment = limit == LIMIT_STORAGE_ALIGNMENT || limit == LIMIT_UNIFORM_ALIGNMENT;
        if (!expect_between(limit_name(limit), info->limits[limit], is_launch || is_alignment,
                            is_alignment ? WIDEST_ALIGNMENT : UINT64_MAX, error)) {
            g_prefix_error(error, "the device reports an impossible ");
            return false;
        }
    }
    return true;
}

bool check_full_subgroups(const Program *program, uint32_t size, GError **error)
{
    if (!program->full_subgroups || size == 0 || program->local[0] % size == 0)
        return true;
    return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                        "full subgroups need a local size x that is a multiple of %u, not %u", size,
                        program->local[0]);
}

bool expect_equal(const char *what, uint64_t got, uint64_t expected, GError **error)
{
    return got == expected ||
           backend_fail(error, BACKEND_ERROR_DRIVER, "%s: expected %" PRIu64 ", got %" PRIu64, what,
                        expected, got);
}

bool expect_between(const char *what, uint64_t got, uint64_t least, uint64_t most, GError **error)
{
    if (got >= least && got <= most)
        return true;
    return backend_fail(error, BACKEND_ERROR_DRIVER, "%s: expected at %s %" PRIu64 ", got %" PRIu64,
                        what, got < least ? "least" : "most", got < least ? least : most, got);
}

bool expect_power_of_two(const char *what, uint64_t got, GError **error)
{
    return (got != 0 && (got & (got - 1)) == 0) ||
           backend_fail(error, BACKEND_ERROR_DRIVER, "%s: expected a power of two, got %" PRIu64,
                        what, got);
}

bool expect_bytes(const char *what, const uint8_t *got, const uint8_t *expected, size_t size,
                  GError **error)
{
    size_t wrong = 0;
    size_t first = 0;
    for (size_t byte = 0; byte < size; byte++) {
        if (got[byte] != expected[byte] && wrong++ == 0)
            first = byte;
    }
    return wrong == 0 ||
           backend_fail(error, BACKEND_ERROR_DRIVER,
                        "%s: %zu of %zu bytes differ; at byte %zu expected 0x%02x, got 0x%02x",
                        what, wrong, size, first, expected[first], got[first]);
}

bool check_device_is_open(Device *device, const void *data G_GNUC_UNUSED, GError **error)
{
    return device->info->name[0] ||
           backend_fail(error, BACKEND_ERROR_DRIVER, "the device opened, but has no name");
}

void sample_fill(Sample *sample)
{
    /* Prime periods, so that no region looks like one a power of two away. */
    for (size_t byte = 0; byte < SAMPLE_BYTES; byte++) {
        sample->source[byte] = 1 + byte % 127;
        sample->target[byte] = 128 + byte % 113;
    }
    memcpy(sample->copied, sample->target, SAMPLE_BYTES);
    for (const CopyRegion *region = copy_regions; region < copy_regions + COPY_REGION_COUNT;
         region++)
        memcpy(sample->copied + region->to, sample->source + region->from, region->size);
}
