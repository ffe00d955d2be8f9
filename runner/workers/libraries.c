#include "runner/workers/libraries.h"

#include <inttypes.h>
#include <link.h>

typedef struct {
    unsigned earlier;
    const char *driver_file;
    const char *manifest; /* the driver file's text, unless it is the library itself */
    DeviceRecord *device;
} Search;

static int count_library(struct dl_phdr_info *library G_GNUC_UNUSED, size_t size G_GNUC_UNUSED,
                         void *count)
{
    ++*(unsigned *)count;
    return 0;
}

unsigned libraries_count(void)
{
    unsigned count = 0;
    dl_iterate_phdr(count_library, &count);
    return count;
}

static const uint8_t *segment_start(const struct dl_phdr_info *library, const ElfW(Phdr) * segment)
{
    return (const uint8_t *)(library->dlpi_addr + segment->p_vaddr); // NOLINT: ELF's own arithmetic
}

static size_t round_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

static bool append_build_id(GString *text, const uint8_t *notes, const ElfW(Phdr) * segment)
{
    size_t alignment = MAX(segment->p_align, 4);
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment->p_filesz;) {
        ElfW(Nhdr) note;
        memcpy(&note, notes + at, sizeof note);
        size_t start = round_up(at + sizeof note + note.n_namesz, alignment);
        if (note.n_type == NT_GNU_BUILD_ID && start + note.n_descsz <= segment->p_filesz) {
            for (size_t n = 0; n < note.n_descsz; n++)
                g_string_append_printf(text, "%02x", notes[start + n]);
            return true;
        }
        at = round_up(start + note.n_descsz, alignment);
    }
    return false;
}

/* A word at a time: GLib's hashes would add a tenth of a second to a run on a large driver. */
static uint64_t hash_bytes(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        if (size - at >= sizeof word)
            memcpy(&word, bytes + at, sizeof word);
        else
            memcpy(&word, bytes + at, size - at);
        hash = ((hash << 29 | hash >> 35) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return hash;
}

/* The build id. Without one: the sizes of the code and constants, and if asked their hashes. */
static char *identify(const struct dl_phdr_info *library, bool hashes)
{
    GString *text = g_string_new(NULL);
    const ElfW(Phdr) *end = library->dlpi_phdr + library->dlpi_phnum;
    for (const ElfW(Phdr) *segment = library->dlpi_phdr; segment < end; segment++) {
        if (segment->p_type == PT_NOTE &&
            append_build_id(text, segment_start(library, segment), segment))
            return g_string_free(text, false);
    }
    for (const ElfW(Phdr) *segment = library->dlpi_phdr; segment < end; segment++) {
        if (segment->p_type != PT_LOAD || (segment->p_flags & (PF_R | PF_W)) != PF_R)
            continue;
        g_string_append_printf(text, "%s%zu", text->len ? " " : "", (size_t)segment->p_filesz);
        if (hashes)
            g_string_append_printf(text, ":%016" PRIx64,
                                   hash_bytes(segment_start(library, segment), segment->p_filesz));
    }
    return g_string_free(text, false);
}

static int add_library(struct dl_phdr_info *library, size_t size G_GNUC_UNUSED, void *context)
{
    Search *search = context;
    if (search->earlier) {
        search->earlier--;
        return 0;
    }
    g_autofree char *file = g_path_get_basename(library->dlpi_name);
    bool is_own = g_str_equal(library->dlpi_name, search->driver_file) ||
                  (search->manifest && strstr(search->manifest, file));
    g_autofree char *name = g_utf8_make_valid(file, -1);
    g_autofree char *identity = identify(library, is_own);
    record_set_text(is_own ? search->device->library : search->device->dependencies, name,
                    identity);
    return 0;
}

void libraries_describe(unsigned earlier, const char *driver_file, DeviceRecord *device)
{
    g_autofree char *manifest = NULL;
    if (g_str_has_suffix(driver_file, ".json") || g_str_has_suffix(driver_file, ".icd"))
        g_file_get_contents(driver_file, &manifest, NULL, NULL);
    device->library = json_object();
    device->dependencies = json_object();
    dl_iterate_phdr(add_library, &(Search){earlier, driver_file, manifest, device});
}
