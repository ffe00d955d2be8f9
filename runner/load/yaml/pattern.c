#include "runner/load/yaml/pattern.h"

static const char *const tolerance_names[] = {"ulp", "absolute", "relative", NULL};

typedef struct {
    Scope *scope;
    Uses allowed;
    GArray **parts;
} Reader;

static bool fail_unknown_member(const Node *name, const Type *type, GError **error)
{
    g_autofree const char **known = g_new0(const char *, type->length + 1);
    for (uint32_t n = 0; n < type->length; n++)
        known[n] = type->members[n].name;
    return snippet_fail_unknown(&name->source, error, SPEC_ERROR_KEY, "member", known);
}

/* Whether a list or map is the right form for the type's parts. */
static bool check_form(const Node *node, const Type *type, GError **error)
{
    if (node->kind == NODE_MAP ? type->kind != TYPE_STRUCT : type->kind == TYPE_SCALAR)
        return node_expect(node, NODE_TEXT, error);
    if (node->kind == NODE_LIST && node->count != type->length)
        return node_fail(node, error, SPEC_ERROR_VALUE, "%s has %u parts, but the list has %u",
                         type->name, type->length, node->count);
    for (unsigned n = 0; node->kind == NODE_MAP && n < node->count; n++) {
        if (type_find_member(type, node->keys[n]->source.text) < 0)
            return fail_unknown_member(node->keys[n], type, error);
    }
    return true;
}

/* What a list or map gives for the nth part, or NULL. */
static const Node *child_for(const Node *node, const Type *type, uint32_t index)
{
    return node->kind == NODE_MAP ? node_get(node, type->members[index].name) : node->items[index];
}

static bool read_lone_literal(Scope *scope, const Node *node, const Type *type, uint8_t *bytes,
                              GError **error)
{
    const Column *columns =
        scope_constant(scope, &node->source, (Context){type, .typed_literal = true}, error);
    if (!columns)
        return false;
    g_autofree Slot *slots = layout_slots(type, LAYOUT_STD430);
    for (uint32_t n = 0; n < type->scalar_count; n++)
        scalar_store(slots[n].kind, bytes + slots[n].offset, columns[n].bits[0]);
    return true;
}

bool literal_read(Scope *scope, const Node *node, const Type *type, uint8_t *bytes, GError **error)
{
    if (node->kind == NODE_TEXT)
        return read_lone_literal(scope, node, type, bytes, error);
    if (!check_form(node, type, error))
        return false;
    for (uint32_t n = 0; n < type->length; n++) {
        const Node *child = child_for(node, type, n);
        if (!child)
            return node_fail(node, error, SPEC_ERROR_KEY, "the member \"%s\" is missing",
                             type->members[n].name);
        uint8_t *part = bytes + layout_part_offset(type, LAYOUT_STD430, n);
        if (!literal_read(scope, child, type_part(type, n), part, error))
            return false;
    }
    return true;
}

static bool add_part(const Reader *reader, const Node *node, const Type *type, uint32_t first,
                     GError **error)
{
    const Formula *formula =
        formula_new(reader->scope, &node->source, (Context){type, reader->allowed}, error);
    Part part = {first, type->scalar_count, formula};
    g_array_append_val(*reader->parts, part);
    return formula;
}

static void hide_last_symbol(Scope *scope)
{
    g_ptr_array_remove_index(scope->symbols, scope->symbols->len - 1);
}

static bool read_parts(const Reader *reader, const Node *node, const Type *type, uint32_t first,
                       GError **error);

/* Reads the node once for each element of an array, or of the arrays within it. */
static bool read_each(const Reader *reader, const Node *node, const Type *array, uint32_t first,
                      GError **error)
{
    const Type *element = array;
    while (element->kind == TYPE_ARRAY)
        element = element->element;
    bool read = true;
    for (uint32_t j = 0; read && j < array->scalar_count / element->scalar_count; j++) {
        Symbol *index = scope_declare(reader->scope, (Symbol){"j", type_scalar(SCALAR_UINT32)});
        scalar_store(SCALAR_UINT32, (uint8_t *)index->bytes, j);
        read = read_parts(reader, node, element, first + j * element->scalar_count, error);
        hide_last_symbol(reader->scope);
    }
    return read;
}

static bool is_whole_array(const Reader *reader, const Node *node, const Type *array)
{
    if (node->kind != NODE_TEXT)
        return node->kind == NODE_LIST;
    const Formula *formula =
        formula_new(reader->scope, &node->source, (Context){NULL, reader->allowed}, NULL);
    return formula && expression_type(formula->expression) == array;
}

static bool read_parts(const Reader *reader, const Node *node, const Type *type, uint32_t first,
                       GError **error)
{
    if (type->kind == TYPE_ARRAY && !is_whole_array(reader, node, type))
        return read_each(reader, node, type, first, error);
    if (node->kind == NODE_TEXT)
        return add_part(reader, node, type, first, error);
    if (!check_form(node, type, error))
        return false;
    if (node->count == 0)
        return node_fail(node, error, SPEC_ERROR_VACUOUS, "this names no member");
    for (uint32_t n = 0; n < type->length; n++) {
        const Node *child = child_for(node, type, n);
        uint32_t start = first + type_part_start(type, n);
        if (child && !read_parts(reader, child, type_part(type, n), start, error))
            return false;
    }
    return true;
}

/* Adds the expression that looks an element up in a table. */
static bool add_table(const Reader *reader, const Node *place, const Symbol *buffer,
                      const uint8_t *bytes, GError **error)
{
    Scope *scope = reader->scope;
    scope_declare(scope, (Symbol){"listed", buffer->type, .is_buffer = true, buffer->count, bytes});
    Node *lookup = pool_own(scope->pool, g_new(Node, 1));
    *lookup = (Node){NODE_TEXT, {place->source.file, place->source.line, "listed[i]"}};
    bool added = add_part(reader, lookup, buffer->type, 0, error);
    hide_last_symbol(scope);
    return added;
}

static bool read_table(const Reader *reader, const Node *list, const Symbol *buffer, GError **error)
{
    if (list->count != buffer->count)
        return node_fail(list, error, SPEC_ERROR_VALUE,
                         "the list has %u elements, but the count of %s is %u", list->count,
                         buffer->name, buffer->count);
    Scope *scope = reader->scope;
    if (!scope_grow(scope, &list->source, (size_t)list->count * buffer->type->scalar_count, error))
        return false;
    size_t stride = layout_extent(buffer->type, LAYOUT_STD430).stride;
    uint8_t *bytes = pool_own(scope->pool, g_malloc0_n(list->count, stride));
    for (unsigned n = 0; n < list->count; n++) {
        if (!literal_read(scope, list->items[n], buffer->type, bytes + n * stride, error))
            return false;
    }
    return add_table(reader, list, buffer, bytes, error);
}

bool pattern_read(Scope *scope, const Node *node, const Symbol *buffer, Uses allowed, GArray *parts,
                  GError **error)
{
    Reader reader = {scope, allowed, &parts};
    if (node->kind == NODE_LIST)
        return read_table(&reader, node, buffer, error);
    return read_parts(&reader, node, buffer->type, 0, error);
}

static bool read_bound(const Reader *reader, const Node *name, const Node *node, Part part,
                       GError **error)
{
    unsigned kind;
    if (!node_choose(name, tolerance_names, &kind, error) || !node_expect(node, NODE_TEXT, error))
        return false;
    part.formula =
        formula_new(reader->scope, &node->source, (Context){NULL, reader->allowed}, error);
    if (!part.formula)
        return false;
    const Type *given = expression_type(part.formula->expression);
    if (given->scalar_count != 1 && given->scalar_count != part.scalar_count)
        return node_fail(node, error, SPEC_ERROR_VALUE,
                         "a tolerance is one number, or one for each of the %u components; "
                         "this is a %s",
                         part.scalar_count, given->name);
    g_array_append_val(reader->parts[kind], part);
    return true;
}

static bool read_tolerance(const Reader *reader, const Node *map, const Type *type, uint32_t first,
                           GError **error)
{
    if (!node_expect(map, NODE_MAP, error))
        return false;
    const Type *element = type;
    while (element->kind == TYPE_ARRAY)
        element = element->element;
    for (unsigned n = 0; n < map->count; n++) {
        if (type_find_member(element, map->keys[n]->source.text) < 0 &&
            !read_bound(reader, map->keys[n], map->items[n], (Part){first, type->scalar_count},
                        error))
            return false;
    }
    for (unsigned n = 0; n < map->count; n++) {
        int member = type_find_member(element, map->keys[n]->source.text);
        for (uint32_t at = 0; member >= 0 && at < type->scalar_count; at += element->scalar_count) {
            uint32_t start = first + at + type_part_start(element, member);
            if (!read_tolerance(reader, map->items[n], type_part(element, member), start, error))
                return false;
        }
    }
    return true;
}

bool tolerance_read(Scope *scope, const Node *node, const Type *type, Uses allowed,
                    GArray *parts[TOLERANCE_COUNT], GError **error)
{
    return read_tolerance(&(Reader){scope, allowed, parts}, node, type, 0, error);
}
