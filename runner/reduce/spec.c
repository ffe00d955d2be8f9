/* Shrinks all but the sources: the launch, the buffers and their contents, and the types. */
#include "runner/reduce/edits.h"
#include "runner/types/type.h"

/* The keys that lead from the draft to the part in hand. */
typedef struct {
    GArray *edits;
    const json_t *draft;
    const char *written; /* the draft as YAML */
    const char *keys[8];
    unsigned depth;
} Walk;

static json_t *part_of(const json_t *tree, const char *key)
{
    return json_is_array(tree) ? json_array_get(tree, strtoul(key, NULL, 10))
                               : json_object_get(tree, key);
}

static void add_draft(GArray *edits, json_t *draft, char *name, int gain)
{
    Edit edit = {name, gain, draft};
    g_array_append_val(edits, edit);
}

/* Gives the part in hand another text, or with NULL removes it. */
static void change(const Walk *walk, const char *text)
{
    json_t *draft = json_deep_copy(walk->draft);
    json_t *parent = draft;
    GString *name = g_string_new(text);
    for (unsigned n = 0; n < walk->depth; n++) {
        g_string_append_printf(name, "/%s", walk->keys[n]);
        parent = n ? part_of(parent, walk->keys[n - 1]) : parent;
    }
    const char *key = walk->keys[walk->depth - 1];
    if (text)
        json_string_set(part_of(parent, key), text);
    else if (json_is_array(parent))
        json_array_remove(parent, strtoul(key, NULL, 10));
    else
        json_object_del(parent, key);
    g_autofree char *written = draft_write(draft);
    add_draft(walk->edits, draft, g_string_free(name, false),
              (int)strlen(walk->written) - (int)strlen(written));
}

static bool is_one_of(const char *key, const char *const *keys)
{
    return g_strv_contains(keys, key);
}

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static unsigned count_mentions(const char *text, const char *name)
{
    unsigned count = 0;
    size_t length = strlen(name);
    for (const char *at = text; length && (at = strstr(at, name)); at += length) {
        bool starts = at == text || !(g_ascii_isalnum(at[-1]) || at[-1] == '_');
        count += starts && !(g_ascii_isalnum(at[length]) || at[length] == '_');
    }
    return count;
}

static void shrink_number(const Walk *walk, const char *text)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, 2, UINT32_MAX, &number, NULL))
        return;
    const guint64 smaller[] = {1, number / 2, number - 1};
    for (size_t n = 0; n < G_N_ELEMENTS(smaller) && (n < 2 || number <= 16); n++) {
        g_autofree char *other = g_strdup_printf("%" G_GUINT64_FORMAT, smaller[n]);
        change(walk, other);
    }
}

static void simplify_contents(const Walk *walk, const char *text)
{
    g_autofree char *type = g_strndup(text, strcspn(text, "("));
    if (!strchr(text, '(') || !type_builtin(type))
        return;
    g_autoptr(Syntax) syntax = syntax_read(text);
    g_autoptr(GArray) arguments =
        span_split(syntax, (Span){2, syntax_token(syntax, 1)->match}, " , ");
    for (unsigned n = 0; n < 2 + arguments->len; n++) {
        g_autofree char *argument = n < 2
                                        ? g_strdup(n ? "i" : "1")
                                        : span_text(syntax, g_array_index(arguments, Span, n - 2));
        g_autofree char *simple = g_strdup_printf("%s(%s)", type, argument);
        if (strlen(simple) < strlen(text))
            change(walk, simple);
    }
}

/* Whether the part in hand may go. What is still named elsewhere may not. */
static bool is_optional(const Walk *walk, const json_t *tree)
{
    const char *section = walk->keys[0];
    const char *key = walk->keys[walk->depth - 1];
    if (walk->depth == 1)
        return !is_one_of(key,
                          KEYS("kernel", "spirv", "opencl_c", "shader", "source", "buffers")) &&
               (!json_object_size(tree) || g_str_equal(key, "defines"));
    if (is_one_of(section, KEYS("buffers", "values", "constants", "types")) && walk->depth == 2)
        return count_mentions(walk->written, key) == 1;
    if (is_one_of(section, KEYS("buffers", "constants")) && walk->depth == 3)
        return is_one_of(key, KEYS("layout", "kind", "memory", "qualifiers", "range", "init",
                                   "count", "specialize"));
    return walk->depth == 2 &&
           is_one_of(section, KEYS("steps", "defines", "local", "groups", "offset"));
}

static void visit(Walk *walk, const json_t *tree);

static void visit_part(Walk *walk, const char *key, const json_t *part)
{
    if (walk->depth == G_N_ELEMENTS(walk->keys))
        return;
    walk->keys[walk->depth++] = key;
    visit(walk, part);
    walk->depth--;
}

static void visit(Walk *walk, const json_t *tree)
{
    if (walk->depth && is_optional(walk, tree))
        change(walk, NULL);
    for (unsigned n = 0; json_is_string(tree) && n < walk->depth; n++) {
        if (is_one_of(walk->keys[n], KEYS("local", "groups", "offset", "count")))
            shrink_number(walk, json_string_value(tree));
        else if (is_one_of(walk->keys[n], KEYS("init", "value")))
            simplify_contents(walk, json_string_value(tree));
    }
    for (size_t n = 0; n < json_array_size(tree) && walk->depth <= 3; n++) {
        g_autofree char *index = g_strdup_printf("%zu", n);
        visit_part(walk, index, json_array_get(tree, n));
    }
    const char *key;
    json_t *part;
    json_object_foreach ((json_t *)tree, key, part)
        visit_part(walk, key, part);
}

static void remove_everywhere(json_t *tree, const char *member)
{
    const char *key;
    json_t *part;
    json_object_del(tree, member);
    json_object_foreach (tree, key, part)
        remove_everywhere(part, member);
}

static void remove_members(GArray *edits, const json_t *draft, const json_t *members)
{
    g_autoptr(GPtrArray) sources = draft_sources(draft);
    const char *member;
    json_t *type;
    json_object_foreach ((json_t *)members, member, type) {
        unsigned mentions = 0;
        for (unsigned n = 0; n < sources->len; n++)
            mentions += count_mentions(json_string_value(sources->pdata[n]), member);
        if (mentions || json_object_size(members) == 1)
            continue;
        json_t *changed = json_deep_copy(draft);
        const char *name;
        json_t *part;
        json_object_foreach (json_object_get(changed, "types"), name, part)
            json_object_del(part, member);
        json_object_foreach (json_object_get(changed, "buffers"), name, part)
            remove_everywhere(json_object_get(part, "init"), member);
        add_draft(edits, changed, g_strconcat("member ", member, NULL), 40);
    }
}

void edits_of_spec(GArray *edits, const json_t *draft)
{
    g_autofree char *written = draft_write(draft);
    visit(&(Walk){edits, draft, written}, draft);
    const char *name;
    json_t *members;
    json_object_foreach (json_object_get(draft, "types"), name, members)
        remove_members(edits, draft, members);
}

static void rename_type(json_t *tree, const GRegex *old, const char *new)
{
    if (json_is_string(tree)) {
        g_autofree char *text =
            g_regex_replace_literal(old, json_string_value(tree), -1, 0, new, 0, NULL);
        json_string_set(tree, text);
    }
    for (size_t n = 0; n < json_array_size(tree); n++)
        rename_type(json_array_get(tree, n), old, new);
    const char *key;
    json_t *part;
    json_object_foreach (tree, key, part)
        rename_type(part, old, new);
}

static void replace_type(GArray *edits, const json_t *draft, const Type *old, const Type *new)
{
    g_autofree char *word = g_strdup_printf("\\b%s\\b", old->name);
    g_autoptr(GRegex) pattern = g_regex_new(word, G_REGEX_RAW, 0, NULL);
    json_t *changed = json_deep_copy(draft);
    rename_type(changed, pattern, new->name);
    add_draft(edits, changed, g_strdup_printf("%s to %s", old->name, new->name), 0);
}

/* Each step leads towards a scalar uint, so they come to an end. */
void edits_of_types(GArray *edits, const json_t *draft)
{
    g_autofree char *written = draft_write(draft);
    for (ScalarKind scalar = SCALAR_INT8; scalar < SCALAR_COUNT; scalar++) {
        const ScalarInfo *info = &scalar_info[scalar];
        ScalarKind usual = info->is_float                       ? SCALAR_FLOAT32
                           : info->is_signed && info->size != 4 ? SCALAR_INT32
                                                                : SCALAR_UINT32;
        for (unsigned length = 1; length <= 4; length++) {
            const Type *type = type_vector(scalar, length);
            if (!count_mentions(written, type->name))
                continue;
            if (usual != scalar)
                replace_type(edits, draft, type, type_vector(usual, length));
            for (unsigned shorter = 1; shorter < MIN(length, 3); shorter++)
                replace_type(edits, draft, type, type_vector(scalar, shorter));
        }
    }
}
