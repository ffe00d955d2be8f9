#include "runner/load/yaml/shape.h"

#include "runner/load/data.h"
#include "runner/load/yaml/bind.h"
#include "runner/load/yaml/declare.h"

static const char *const kind_names[] = {"storage", "uniform", NULL};
static const char *const memory_names[] = {"mapped", "staged", NULL};
static const char *const qualifier_names[] = {"coherent", "volatile",  "restrict",
                                              "readonly", "writeonly", NULL};

typedef struct {
    Plan *plan;
    const Node *name;
    const Node *record;
    const View *view; /* the shader's, or NULL */
    Buffer *buffer;
} Entry;

static bool read_qualifiers(const Entry *entry, GError **error)
{
    const Node *list = node_get(entry->record, "qualifiers");
    const char **words =
        pool_own(entry->plan->scope->pool, g_new0(const char *, node_count(list) + 1));
    for (unsigned n = 0, qualifier; n < node_count(list); n++) {
        if (!node_choose(node_item(list, n), qualifier_names, &qualifier, error))
            return false;
        words[n] = qualifier_names[qualifier];
    }
    entry->buffer->qualifiers = words;
    return true;
}

static bool read_range(const Entry *entry, GError **error)
{
    Scope *scope = entry->plan->scope;
    Buffer *buffer = entry->buffer;
    uint32_t count = buffer->symbol->count;
    const Node *range = node_get(entry->record, "range");
    buffer->has_range = range;
    if (!scope_number(scope, node_snippet(node_get(range, "first")), 0, &buffer->range_first,
                      error))
        return false;
    buffer->range_count = count > buffer->range_first ? count - buffer->range_first : 1;
    if (!scope_number(scope, node_snippet(node_get(range, "count")), 1, &buffer->range_count,
                      error))
        return false;
    if ((uint64_t)buffer->range_first + buffer->range_count > count)
        return node_fail(range, error, SPEC_ERROR_VALUE,
                         "%u elements from %u on do not fit in a count of %u", buffer->range_count,
                         buffer->range_first, count);
    return true;
}

/* Without `layout`, the first that fits the shader; its own, unless the type is another. */
static bool read_layout(const Entry *entry, Symbol *symbol, GError **error)
{
    const View *view = entry->view;
    const Node *node = node_get(entry->record, "layout");
    if (node || !view)
        return node_choose(node, layout_names, &symbol->rule, error);
    const LayoutRule rules[] = {view->rule, LAYOUT_STD430, LAYOUT_SCALAR, view->rule};
    for (size_t n = 0; n < G_N_ELEMENTS(rules); n++) {
        symbol->rule = rules[n];
        if (view->rule == LAYOUT_OPENCL || view_accepts(view, symbol->type, symbol->rule,
                                                        symbol->count ? symbol->count : UINT32_MAX))
            break;
    }
    return true;
}

static uint32_t default_open_length(const Entry *entry)
{
    const Node *initial = node_get(entry->record, "init_file");
    const Node *file = initial ? initial : node_get(entry->record, "expect_file");
    return file ? data_open_length(&file->source, entry->view)
                : MAX(grid_invocations(entry->plan->scope->grid), 1);
}

/* A block with a header is one struct, and `count` is the length of its last member. */
static bool take_own_type(const Entry *entry, Symbol *symbol, GError **error)
{
    Scope *scope = entry->plan->scope;
    const View *view = entry->view;
    symbol->type = view ? view->type : NULL;
    if (symbol->type && view->has_header) {
        symbol->type = view_with_length(view, scope->types,
                                        symbol->count ? symbol->count : default_open_length(entry));
        symbol->count = 1;
    }
    if (!symbol->type && view && view->type)
        return node_fail(entry->name, error, SPEC_ERROR_LIMIT,
                         "\"%s\" is one struct, which may have at most %d scalars; give \"type\": "
                         "%s for elements that also cover the members before the array, or uint",
                         symbol->name, TYPE_MAX_SCALARS, view_open_element(view)->name);
    if (!symbol->type)
        return node_fail(entry->name, error, SPEC_ERROR_KEY, "the key \"type\" is missing%s",
                         view ? ", and the shader's own is too "
                                "large, unknown or in no usual layout; uint gives its words"
                              : "");
    return scope_grow(scope, &entry->name->source, symbol->type->scalar_count, error);
}

static bool read_file(const Entry *entry, const char *key, Symbol *symbol, Elements *elements,
                      GError **error)
{
    const Node *node = node_get(entry->record, key);
    return !node || data_read(entry->plan, &node->source, symbol, elements, error);
}

static uint32_t default_count(const Entry *entry, const Symbol *symbol)
{
    if (!entry->view || !entry->view->count)
        return grid_invocations(entry->plan->scope->grid);
    uint64_t stride = layout_extent(symbol->type, symbol->rule).stride;
    return MIN((view_least_bytes(entry->view) + stride - 1) / stride, UINT32_MAX);
}

static bool read_symbol(const Entry *entry, Symbol *symbol, Elements *initial, Elements *expected,
                        GError **error)
{
    Scope *scope = entry->plan->scope;
    const Node *type = node_get(entry->record, "type");
    if (!scope_number(scope, node_snippet(node_get(entry->record, "count")), 1, &symbol->count,
                      error) ||
        !(type ? (symbol->type = declare_read_type(scope, type, error)) != NULL
               : take_own_type(entry, symbol, error)) ||
        !read_layout(entry, symbol, error) ||
        !read_file(entry, "init_file", symbol, initial, error) ||
        !read_file(entry, "expect_file", symbol, expected, error))
        return false;
    if (!symbol->count)
        symbol->count = default_count(entry, symbol);
    return symbol->count ||
           node_fail(entry->name, error, SPEC_ERROR_KEY,
                     "the launch has no invocations, so %s needs a count", symbol->name);
}

Buffer *shape_read(const OwnSteps *own, const Node *name, const Node *record, Elements *expected,
                   GError **error)
{
    const Port *port = bind_find_port(own, name->source.text);
    Entry entry = {own->plan, name, record,
                   port ? port_choose_view(port, name->source.text) : NULL};
    unsigned uniform = port && port->is_uniform;
    unsigned staged = 0;
    if (!declare_check_name(own->plan->scope, name, error) ||
        !node_choose(node_get(record, "kind"), kind_names, &uniform, error) ||
        !node_choose(node_get(record, "memory"), memory_names, &staged, error))
        return NULL;
    if (!own->is_mixed && node_get(record, "qualifiers")) {
        node_fail(node_get(record, "qualifiers"), error, SPEC_ERROR_KEY,
                  "\"qualifiers\" would have no effect, since the shader declares its own");
        return NULL;
    }
    Symbol symbol = {name->source.text, .rule = uniform ? LAYOUT_STD140 : LAYOUT_STD430,
                     .is_buffer = true};
    Elements initial = {0};
    if (!read_symbol(&entry, &symbol, &initial, expected, error))
        return NULL;
    entry.buffer = plan_add_buffer(own->plan, &name->source, symbol);
    entry.buffer->uniform = uniform;
    entry.buffer->staged = staged;
    entry.buffer->init.elements = initial;
    bool is_read =
        node_flag(node_get(record, "addressed"), &entry.buffer->addressed, error) &&
        node_flag(node_get(record, "gets_addresses"), &entry.buffer->gets_addresses, error) &&
        read_qualifiers(&entry, error) && read_range(&entry, error);
    return is_read ? entry.buffer : NULL;
}
