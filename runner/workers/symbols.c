#include "runner/workers/symbols.h"

#include <glib.h>
#include <link.h>
#include <stdbool.h>
#include <stdlib.h>

/* Of the C++ runtime, which glslang brings. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle(const char *name, char *buffer, size_t *size, int *status);

typedef struct {
    const char *bytes;
    size_t size;
} Image;

static bool image_read(const Image *image, uint64_t offset, void *target, size_t size)
{
    bool fits = offset <= image->size && size <= image->size - offset;
    if (fits)
        memcpy(target, image->bytes + offset, size);
    return fits;
}

static bool read_section(const Image *image, const ElfW(Ehdr) * header, unsigned index,
                         ElfW(Shdr) * section)
{
    return index < header->e_shnum &&
           image_read(image, header->e_shoff + index * sizeof *section, section, sizeof *section);
}

static char *search_table(const Image *image, const ElfW(Shdr) * table, const ElfW(Shdr) * names,
                          uint64_t address)
{
    ElfW(Sym) symbol;
    for (uint64_t at = 0;
         at < table->sh_size && image_read(image, table->sh_offset + at, &symbol, sizeof symbol);
         at += sizeof symbol) {
        uint64_t name = names->sh_offset + symbol.st_name;
        if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && symbol.st_shndx != SHN_UNDEF &&
            address - symbol.st_value < symbol.st_size && name < image->size)
            return g_strndup(image->bytes + name, strnlen(image->bytes + name, image->size - name));
    }
    return NULL;
}

static char *demangle(const char *name)
{
    char *plain = g_str_has_prefix(name, "_Z") ? __cxa_demangle(name, NULL, NULL, &(int){0}) : NULL;
    GString *text = g_string_new(plain ? plain : name);
    free(plain);
    g_string_replace(text, "(anonymous namespace)::", "", 0);
    /* A compiler splits and clones functions, under names like lower.cold or lower.isra.0. */
    g_string_truncate(text, strcspn(text->str, "(."));
    return g_string_free(text, false);
}

char *symbols_find_function(const char *path, uint64_t address)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return NULL;
    Image image = {g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
    ElfW(Ehdr) header;
    if (!image_read(&image, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return NULL;
    ElfW(Shdr) table, names;
    for (unsigned n = 0; read_section(&image, &header, n, &table); n++) {
        if ((table.sh_type != SHT_SYMTAB && table.sh_type != SHT_DYNSYM) ||
            !read_section(&image, &header, table.sh_link, &names))
            continue;
        g_autofree char *name = search_table(&image, &table, &names, address);
        if (name)
            return demangle(name);
    }
    return NULL;
}
