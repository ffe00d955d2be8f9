/* The kernel's own names, changed only where OpenCL C would read them as something else. */
#include "shaders/translate/translator.h"

/*
 * A variable may hide a built-in function, so only those that the translator calls are listed.
 * Compilers define macros of their own, and so every name in a macro's style is avoided.
 */
static const char reserved_pattern[] =
    "^(?:"
    "_|[0-9]|[A-Z][A-Z0-9]*_|[A-Z][A-Z0-9]+$|"
    "(?:as|atom|atomic|cl|clk|convert|fn|get|glsl|intel|kernel|memory|pocl|ptx|sub_group)_|"
    "vload|vstore|.*_t$|"
    "(?:u?char|u?short|u?int|u?long|half|float|double|quad|bool)(?:[0-9]+(?:x[0-9]+)?)?$|"
    "(?:alignas|alignof|asm|auto|break|case|complex|const|constant|continue|default|defined|do|"
    "else|enum|extern|false|for|generic|global|goto|if|imaginary|inline|kernel|local|pipe|private|"
    "read_only|read_write|register|restrict|return|signed|sizeof|static|struct|switch|true|"
    "typedef|typeof|uniform|union|unsigned|vec_step|void|volatile|while|write_only|"
    "i386|linux|unix|main|printf|"
    "abs|add_sat|a?(?:sin|cos|tan)h?|all|any|atan2|barrier|ceil|exp2?|fabs|floor|fma|fmax|fmin|"
    "isinf|"
    "isnan|ldexp|log2?|max|mem_fence|min|mul_hi|popcount|rint|rsqrt|select|sign|sqrt|step|"
    "sub_sat|trunc)$"
    ")";

static bool is_reserved(const char *name)
{
    static GRegex *reserved;
    if (g_once_init_enter(&reserved))
        g_once_init_leave(&reserved, g_regex_new(reserved_pattern, G_REGEX_RAW, 0, NULL));
    return g_regex_match(reserved, name, 0, NULL);
}

/* glslang appends a function's signature to its name, from a parenthesis on. */
static const char *clean(Translator *translator, const char *wish)
{
    g_autofree char *name = g_strndup(wish, strcspn(wish, "("));
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    return translator_format(translator, "%s", *name ? name : "unnamed");
}

static const char *make_unique(Translator *translator, GHashTable *taken, GHashTable *outer,
                               const char *base)
{
    const char *name = base;
    unsigned number = GPOINTER_TO_UINT(g_hash_table_lookup(taken, base));
    while (g_hash_table_contains(taken, name) || g_hash_table_contains(outer, name)) {
        number = MAX(number, 1) + 1;
        name = translator_format(translator, "%s_%u", base, number);
    }
    /* The last number is kept, since glslang calls every argument "param". */
    g_hash_table_insert(taken, (void *)name, NULL);
    g_hash_table_insert(taken, (void *)base, GUINT_TO_POINTER(number));
    return name;
}

static const char *make_safe(Translator *translator, const char *wish)
{
    const char *name = clean(translator, wish ? wish : "");
    return is_reserved(name) ? translator_format(translator, "user_%s", name) : name;
}

const char *identifier_claim(Translator *translator, GHashTable *taken, const char *wish)
{
    return make_unique(translator, taken, taken, make_safe(translator, wish));
}

const char *identifier_for_local(Translator *translator, const char *wish)
{
    return make_unique(translator, translator->local_names, translator->file_names,
                       make_safe(translator, wish));
}

/* The prefix keeps a helper apart from every built-in function, a vendor's too. */
const char *identifier_for_function(Translator *translator, const char *wish)
{
    const char *base = translator_format(translator, "fn_%s", clean(translator, wish ? wish : ""));
    const char *name =
        make_unique(translator, translator->file_names, translator->file_names, base);
    return translator_format(translator, "%s%s", name, translator->suffix);
}
