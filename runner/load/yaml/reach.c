#include "runner/load/yaml/reach.h"

#include "shaders/common/address.h"

bool reach_declare_addresses(Scope *scope, const Node *buffers, GError **error)
{
    g_autoptr(GArray) members = g_array_new(false, false, sizeof(Member));
    for (unsigned n = 0; buffers && n < buffers->count; n++) {
        bool addressed = false;
        Member member = {buffers->keys[n]->source.text, type_scalar(SCALAR_UINT64)};
        if (!node_flag(node_get(buffers->items[n], "addressed"), &addressed, error))
            return false;
        if (addressed)
            g_array_append_val(members, member);
    }
    if (!members->len)
        return true;
    const Type *type = type_table_struct(scope->types, "addresses of buffers",
                                         (Member *)members->data, members->len);
    uint8_t *bytes =
        (uint8_t *)scope_declare(scope, (Symbol){"address", type, .holds_address = true})->bytes;
    for (guint n = 0; n < members->len; n++)
        scalar_store(SCALAR_UINT64, bytes + n * sizeof(uint64_t), address_made_up(n));
    return true;
}

static bool reads_address_itself(const Scope *scope, const Formula *formula)
{
    for (guint n = 0; n < scope->symbols->len; n++) {
        const Symbol *symbol = scope->symbols->pdata[n];
        if (symbol->holds_address && g_str_equal(symbol->name, "address"))
            return expression_reads(formula->expression, symbol);
    }
    return false;
}

bool reach_find_addresses(const Scope *scope, Buffer *buffer, GError **error)
{
    for (guint n = 0; n < buffer->init.parts->len; n++) {
        Part *part = &g_array_index(buffer->init.parts, Part, n);
        bool has_room = false;
        if (!formula_reads_address(scope, part->formula))
            continue;
        for (uint32_t k = 0; k < part->scalar_count; k++)
            has_room |=
                slots_fit_address(buffer->slots + part->first_scalar + k, part->scalar_count - k);
        /* One that goes through a buffer or a value may well take something else from it. */
        part->holds_address = has_room;
        buffer->symbol->holds_address |= has_room;
        if (!has_room && reads_address_itself(scope, part->formula))
            return snippet_fail(part->formula->source, error, SPEC_ERROR_VALUE,
                                "an address needs a uint64_t, or two uints of one element");
    }
    return true;
}

/* It is NAME, or NAME[ELEMENT]. */
static bool names_buffer(const Node *indirect, const char *name)
{
    const char *text = indirect->source.text;
    return strcspn(text, "[") == strlen(name) && g_str_has_prefix(text, name);
}

bool reach_has(const Node *document, const Node *name, const Node *record)
{
    bool is_reached = false;
    node_flag(node_get(record, "addressed"), &is_reached, NULL);
    for (unsigned n = 0; n < step_count(document); n++) {
        const Node *indirect = step_inherit(document, step_node(document, n), "indirect");
        is_reached |= indirect && names_buffer(indirect, name->source.text);
    }
    return is_reached;
}

static bool read_element(Scope *scope, const Node *node, uint32_t *element, GError **error)
{
    const char *bracket = strchr(node->source.text, '[');
    if (!bracket)
        return true;
    if (!g_str_has_suffix(bracket, "]"))
        return node_fail(node, error, SPEC_ERROR_VALUE, "an element is written as counts[4]");
    Snippet *index = pool_own(scope->pool, g_memdup2(&node->source, sizeof node->source));
    index->text = pool_own(scope->pool, g_strndup(bracket + 1, strlen(bracket) - 2));
    return scope_number(scope, index, 0, element, error);
}

static bool read_step(Plan *plan, Step *step, const Node *node, GError **error)
{
    Buffer *buffer = NULL;
    for (guint n = 0; n < plan->buffers->len; n++) {
        if (names_buffer(node, ((Buffer *)plan->buffers->pdata[n])->symbol->name))
            buffer = plan->buffers->pdata[n];
    }
    if (!buffer)
        return node_fail(node, error, SPEC_ERROR_VALUE, "\"%s\" names none of the buffers",
                         node->source.text);
    if (!read_element(plan->scope, node, &step->indirect_element, error))
        return false;
    uint64_t offset = (uint64_t)step->indirect_element * buffer->stride;
    if (offset % sizeof(uint32_t) || offset + sizeof step->grid.groups > buffer_bytes(buffer))
        return node_fail(
            node, error, SPEC_ERROR_VALUE,
            "an indirect launch reads three aligned uints, which %s does not have there",
            buffer->symbol->name);
    const uint32_t *first = step->grid.offset;
    if (first[0] || first[1] || first[2])
        return node_fail(node, error, SPEC_ERROR_KEY, "an indirect launch can have no \"offset\"");
    step->indirect = buffer;
    buffer->indirect = true;
    return true;
}

bool reach_read_indirect(Plan *plan, const Node *document, GError **error)
{
    for (guint n = 0; n < plan->steps->len; n++) {
        const Node *node = step_inherit(document, step_node(document, n), "indirect");
        if (node && !read_step(plan, &g_array_index(plan->steps, Step, n), node, error))
            return false;
    }
    return true;
}
