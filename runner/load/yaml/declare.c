#include "runner/load/yaml/declare.h"

#include <string.h>

#include "runner/load/yaml/keys.h"
#include "runner/load/yaml/pattern.h"

static bool check_identifier(const Node *name, GError **error)
{
    const char *text = name->source.text;
    if (!*text || g_ascii_isdigit(*text) ||
        text[strspn(text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")])
        return node_fail(name, error, SPEC_ERROR_VALUE,
                         "\"%s\" is no GLSL name; use letters, digits and _", text);
    return true;
}

bool declare_check_name(const Scope *scope, const Node *name, GError **error)
{
    static const char *const reserved[] = {"i", "invocations", "invocation_index", "main", NULL};
    if (!check_identifier(name, error))
        return false;
    bool taken = type_table_find(scope->types, name->source.text) ||
                 g_strv_contains(reserved, name->source.text) ||
                 g_str_has_prefix(name->source.text, "crosslane_");
    for (guint n = 0; n < scope->symbols->len; n++)
        taken |= g_str_equal(((Symbol *)scope->symbols->pdata[n])->name, name->source.text);
    return !taken || node_fail(name, error, SPEC_ERROR_VALUE,
                               "the name \"%s\" is taken; choose another", name->source.text);
}

static unsigned type_depth(const Type *type)
{
    unsigned deepest = 0;
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++) {
        unsigned depth = type_depth(type->members[n].type);
        deepest = MAX(deepest, depth);
    }
    return 1 + (type->kind == TYPE_ARRAY ? type_depth(type->element) : deepest);
}

/* `type` is NULL if it had too many scalars. */
static const Type *check_size(const Node *node, const Type *type, GError **error)
{
    if (type && type_depth(type) <= MAX_NESTING)
        return type;
    node_fail(node, error, SPEC_ERROR_LIMIT,
              "a type may have at most %d scalars, nested at most %d deep", TYPE_MAX_SCALARS,
              MAX_NESTING);
    return NULL;
}

static const Type *find_named_type(const Scope *scope, const Snippet *name, GError **error)
{
    const Type *type = type_table_find(scope->types, name->text);
    if (!type)
        snippet_fail(
            name, error, SPEC_ERROR_VALUE,
            "unknown type \"%s\"; use GLSL's names (uint, int8_t, u16vec3, float16_t, dvec2) "
            "or a struct declared above this under \"types\"",
            name->text);
    return type;
}

const Type *declare_read_type(Scope *scope, const Node *node, GError **error)
{
    if (!node_expect(node, NODE_TEXT, error))
        return NULL;
    g_auto(GStrv) pieces = g_strsplit(node->source.text, "[", MAX_NESTING + 1);
    Snippet name = {node->source.file, node->source.line, pieces[0] ? g_strstrip(pieces[0]) : ""};
    const Type *type = find_named_type(scope, &name, error);
    for (guint n = g_strv_length(pieces); type && n-- > 1;) {
        if (!g_str_has_suffix(g_strstrip(pieces[n]), "]")) {
            node_fail(node, error, SPEC_ERROR_VALUE, "an array type is written as uint[4]");
            return NULL;
        }
        Snippet *given = pool_own(scope->pool, g_memdup2(&name, sizeof name));
        given->text = pool_own(scope->pool, g_strndup(pieces[n], strlen(pieces[n]) - 1));
        uint32_t length;
        if (!scope_number(scope, given, 1, &length, error))
            return NULL;
        type = check_size(node, type_table_array(scope->types, type, length), error);
    }
    return type && scope_grow(scope, &node->source, type->scalar_count, error) ? type : NULL;
}

static const Type *read_struct(Scope *scope, const Node *name, const Node *map, GError **error)
{
    if (!declare_check_name(scope, name, error) || !node_expect(map, NODE_MAP, error) ||
        !node_check_count(map, name->source.text, error))
        return NULL;
    if (map->count == 0) {
        node_fail(map, error, SPEC_ERROR_VALUE, "a struct needs at least one member");
        return NULL;
    }
    g_autofree Member *members = g_new(Member, map->count);
    for (unsigned n = 0; n < map->count; n++) {
        if (!check_identifier(map->keys[n], error))
            return NULL;
        members[n] =
            (Member){map->keys[n]->source.text, declare_read_type(scope, map->items[n], error)};
        if (!members[n].type)
            return NULL;
    }
    return check_size(map, type_table_struct(scope->types, name->source.text, members, map->count),
                      error);
}

bool declare_structs(Scope *scope, const Node *map, GArray *structs, GError **error)
{
    for (unsigned n = 0; map && n < map->count; n++) {
        const Node *members = map->items[n];
        Declaration declared = {&map->keys[n]->source,
                                read_struct(scope, map->keys[n], members, error)};
        if (!declared.type)
            return false;
        declared.members = pool_own(scope->pool, g_new(const Snippet *, members->count));
        for (unsigned k = 0; k < members->count; k++)
            declared.members[k] = &members->keys[k]->source;
        g_array_append_val(structs, declared);
    }
    return true;
}

/* NULL if the entry is the value itself. */
static const Node *record_of(const OwnSteps *own, const Node *entry)
{
    return !own->plan->own_kernels->len || keys_is_record(entry) ? entry : NULL;
}

const Node *declare_find_value(const OwnSteps *own, const Node *entry)
{
    return record_of(own, entry) ? node_get(entry, "value") : entry;
}

typedef bool TypeFinder(const OwnSteps *own, const Node *name, const Type **type, GError **error);

/* `find_type` is NULL for what no shader file has. One that has it decides its name. */
static bool declare_symbol(const OwnSteps *own, const Node *name, const Node *entry,
                           TypeFinder *find_type, Declaration *declared, GError **error)
{
    Scope *scope = own->plan->scope;
    const Node *type = node_get(record_of(own, entry), "type");
    const char *visible = name->source.text;
    *declared = (Declaration){&name->source};
    if (!declare_check_name(scope, name, find_type ? NULL : error)) {
        if (!find_type)
            return false;
        visible = pool_own(scope->pool, g_strdup_printf("crosslane_%u", scope->symbols->len));
    }
    if (!type && !find_type)
        return node_fail(entry, error, SPEC_ERROR_KEY, "the key \"type\" is missing");
    if ((type && !(declared->type = declare_read_type(scope, type, error))) ||
        (find_type && !find_type(own, name, &declared->type, error)))
        return false;
    declared->symbol = scope_declare(scope, (Symbol){visible, declared->type});
    return true;
}

bool declare_constants(const OwnSteps *own, const Node *map, GArray *constants, GError **error)
{
    Scope *scope = own->plan->scope;
    bool has_shader = own->plan->own_kernels->len;
    for (unsigned n = 0; map && n < map->count; n++) {
        const Node *entry = map->items[n];
        bool specialize = has_shader;
        Declaration constant;
        if (!node_flag(node_get(record_of(own, entry), "specialize"), &specialize, error) ||
            !declare_symbol(own, map->keys[n], entry,
                            has_shader && specialize ? own_constant_type : NULL, &constant, error))
            return false;
        if (constant.type->kind != TYPE_SCALAR)
            return node_fail(entry, error, SPEC_ERROR_VALUE, "a constant is a scalar");
        constant.specialize = specialize;
        unsigned formulas = scope->formulas->len;
        if (!literal_read(scope, declare_find_value(own, entry), constant.type,
                          (uint8_t *)constant.symbol->bytes, error))
            return false;
        if (scope_reads(scope, constant.symbol))
            return node_fail(entry, error, SPEC_ERROR_VALUE, "a constant cannot read itself");
        if (scope_reads_address_after(scope, formulas))
            return node_fail(entry, error, SPEC_ERROR_VALUE,
                             "an address is not known until the launch; make this a value");
        g_array_append_val(constants, constant);
    }
    return true;
}

bool declare_values(const OwnSteps *own, const Node *map, GArray *values, GError **error)
{
    for (unsigned n = 0; map && n < map->count; n++) {
        Declaration value;
        if (!declare_symbol(own, map->keys[n], map->items[n],
                            own->plan->own_kernels->len ? own_value_type : NULL, &value, error))
            return false;
        g_array_append_val(values, value);
    }
    return true;
}
