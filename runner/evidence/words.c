#include "runner/evidence/words.h"

#include <stdlib.h>

#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

GHashTable *words_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void words_add(GHashTable *words, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_hash_table_add(words, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

static int compare_words(const void *one, const void *other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

GStrv words_sorted(GHashTable *words)
{
    unsigned count;
    g_autofree char **borrowed = (char **)g_hash_table_get_keys_as_array(words, &count);
    qsort(borrowed, count, sizeof *borrowed, compare_words);
    return g_strdupv(borrowed);
}

static const char *const keywords[] = {"if",     "for",     "while",         "switch", "return",
                                       "sizeof", "defined", "__attribute__", "else",   NULL};

/* Where the comment that starts here ends; or the same place if there is none. */
static const char *skip_comment(const char *at)
{
    if (g_str_has_prefix(at, "//"))
        return at + strcspn(at, "\n");
    if (!g_str_has_prefix(at, "/*"))
        return at;
    const char *end = strstr(at + 2, "*/");
    return end ? end + 2 : at + strlen(at);
}

typedef struct {
    SourceWords words;
    GHashTable *defined;
    int depth;       /* of braces */
    bool names_next; /* the last word was `define` */
    bool in_macro;
} Scan;

/* Outside braces and macros' bodies, a name before a parenthesis is being declared. */
static void scan_name(Scan *scan, const char *start, size_t length)
{
    char *name = g_strndup(start, length);
    const char *after = start + length;
    if (scan->names_next || after[strspn(after, " \t")] == '(') {
        bool is_defined = scan->names_next || (scan->depth <= 0 && !scan->in_macro);
        if (!g_strv_contains(keywords, name))
            g_hash_table_add(is_defined ? scan->defined : scan->words.calls, g_strdup(name));
    }
    scan->names_next = g_str_equal(name, "define");
    scan->in_macro |= scan->names_next;
    g_hash_table_add(scan->words.names, name);
}

static gboolean is_in(void *word, void *value G_GNUC_UNUSED, void *set)
{
    return g_hash_table_contains(set, word);
}

SourceWords source_words_read(const char *text, size_t size)
{
    g_autofree char *source = g_strndup(text ? text : "", size);
    g_autoptr(GHashTable) defined = words_new();
    Scan scan = {{words_new(), words_new()}, defined};
    for (const char *at = source; *at;) {
        const char *end = skip_comment(at);
        size_t length = strspn(at, NAME_CHARACTERS);
        bool is_pasted = at - source >= 2 && g_str_has_prefix(at - 2, "##");
        if (length && !g_ascii_isdigit(*at) && !is_pasted)
            scan_name(&scan, at, length);
        scan.depth += (*at == '{') - (*at == '}');
        if (*at == '\n' && (at == source || at[-1] != '\\'))
            scan.in_macro = false;
        at = MAX(end, at + MAX(length, 1));
    }
    g_hash_table_foreach_remove(scan.words.calls, is_in, defined);
    return scan.words;
}

void source_words_clear(SourceWords *words)
{
    g_clear_pointer(&words->calls, g_hash_table_unref);
    g_clear_pointer(&words->names, g_hash_table_unref);
}

static gboolean is_type(void *word, void *value G_GNUC_UNUSED, void *type)
{
    const char *name = (char *)word + (*(char *)word == 'u');
    if (!g_str_has_prefix(name, type))
        return false;
    name += strlen(type);
    return !name[strspn(name, G_CSET_DIGITS)];
}

bool source_words_have_type(const SourceWords *words, const char *type)
{
    return g_hash_table_find(words->names, is_type, (void *)type);
}
