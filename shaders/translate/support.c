/* Picks functions out of the OpenCL C files in shaders/. arithmetic.cl describes their form. */
#include "shaders/translate/translator.h"

#include "arithmetic.cl.h"
#include "ptx.cl.h"
#include "subgroups.cl.h"

typedef struct {
    GRegex *calls;
    GHashTable *functions; /* from a name, with its placeholders, to the text */
} Library;

static void add_file(Library *library, const char *text)
{
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (g_regex_match(library->calls, g_strchomp(*paragraph), 0, &match))
            g_hash_table_insert(library->functions, g_match_info_fetch(match, 0),
                                g_strdup(*paragraph));
    }
}

static const Library *get_library(void)
{
    static Library *shared;
    if (g_once_init_enter(&shared)) {
        Library *library = g_new(Library, 1);
        library->calls = g_regex_new("\\b(?:glsl|ptx)_\\w+(?=\\()", G_REGEX_RAW, 0, NULL);
        library->functions = g_hash_table_new(g_str_hash, g_str_equal);
        add_file(library, arithmetic_cl);
        add_file(library, ptx_cl);
        add_file(library, subgroups_cl);
        g_once_init_leave(&shared, library);
    }
    return shared;
}

static const struct {
    const char *type;
    const char *least;
    const char *greatest;
} limits[] = {
    {"char", "CHAR_MIN", "CHAR_MAX"},    {"uchar", "0", "UCHAR_MAX"},
    {"short", "SHRT_MIN", "SHRT_MAX"},   {"ushort", "0", "USHRT_MAX"},
    {"int", "INT_MIN", "INT_MAX"},       {"uint", "0", "UINT_MAX"},
    {"long", "LONG_MIN", "LONG_MAX"},    {"ulong", "0", "ULONG_MAX"},
    {"half", "-INFINITY", "INFINITY"},   {"float", "-INFINITY", "INFINITY"},
    {"double", "-INFINITY", "INFINITY"},
};

static void fill_in_type(GString *text, const char *type)
{
    g_autofree char *scalar = g_strndup(type, strcspn(type, G_CSET_DIGITS));
    g_autofree char *without_sign = g_strconcat(*type == 'u' ? "" : "u", type, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++) {
        if (g_str_equal(limits[i].type, scalar)) {
            g_string_replace(text, "LEAST", limits[i].least, 0);
            g_string_replace(text, "GREATEST", limits[i].greatest, 0);
        }
    }
    g_string_replace(text, "UNSIGNED", without_sign, 0);
    g_string_replace(text, "SCALAR", scalar, 0);
    g_string_replace(text, "COMPONENTS", type[strlen(scalar)] ? type + strlen(scalar) : "1", 0);
    g_string_replace(text, "TYPE", type, 0);
}

/* The most specific function that has this name once its placeholders are filled in. */
static GString *instantiate(Translator *translator, const char *name)
{
    GHashTable *functions = get_library()->functions;
    const char *type = strrchr(name, '_') + 1;
    const char *stem = translator_format(translator, "%.*s", (int)(type - 1 - name), name);
    const char *text = g_hash_table_lookup(functions, name);
    if (!text)
        text = g_hash_table_lookup(functions, translator_format(translator, "%s_TYPE", stem));
    const char *split = stem;
    while (!text && (split = strchr(split + 1, '_'))) {
        text = g_hash_table_lookup(functions, translator_format(translator, "%.*s_OPERATION_TYPE",
                                                                (int)(split - stem), stem));
    }
    if (!text) {
        translator_refuse(translator, "no translation to OpenCL C for the operation %s", name);
        return g_string_new(NULL);
    }
    GString *function = g_string_new(text);
    g_string_replace(function, "OPERATION", split + 1, 0);
    fill_in_type(function, type);
    return function;
}

static void add_callees(Translator *translator, const char *code, GHashTable *seen, GString *source)
{
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(get_library()->calls, code, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (!g_hash_table_add(seen, g_strdup(name)))
            continue;
        g_autoptr(GString) function = instantiate(translator, name);
        g_autofree char *guard = g_ascii_strup(name, -1);
        add_callees(translator, function->str, seen, source);
        g_string_append_printf(source, "\n#ifndef %s\n#define %s\n%s\n#endif\n", guard, guard,
                               function->str);
    }
}

void emit_support(Translator *translator, const char *code, GString *source)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_callees(translator, code, seen, source);
}
