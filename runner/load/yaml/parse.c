/* YAML to nodes, refusing the forms in which YAML would change an expression in silence. */
#include <string.h>
#include <yaml.h>

#include "runner/load/yaml/node.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_event_t, yaml_event_delete)

#define NO_BREAK_SPACE "\xc2\xa0"
#define QUOTE_HINT "if this is an expression, put it in quotes"

/* With aliases expanded. */
typedef struct {
    size_t nodes;
    size_t bytes;
} Size;

/* What an alias stands for, with the share of the limits that each use takes. */
typedef struct {
    const Node *node;
    Size size;
    unsigned height;
} Anchor;

typedef struct {
    yaml_parser_t parser;
    const char *text;
    const char *file;
    Pool *pool;
    GHashTable *anchors;
    Size size;
    unsigned depth;
    unsigned deepest;
    unsigned flow_depth;
} Reader;

static const Node *read_node(Reader *reader, const yaml_event_t *event, GError **error);

static const char *syntax_hint(const char *line)
{
    if (memchr(line, '\t', strspn(line, " \t")))
        return "; indent with spaces, not tabs";
    if (g_str_has_prefix(line, "```"))
        return "; remove the Markdown fence";
    if (strpbrk(line, "?[(!*&%|") || line[strspn(line, " ")] == ':')
        return "; " QUOTE_HINT;
    if (strchr(line, '\t'))
        return "; write spaces, not tabs";
    return strchr(line, ':') != strrchr(line, ':') ? "; put text that has a colon in quotes" : "";
}

static bool next_event(Reader *reader, yaml_event_t *event, GError **error)
{
    yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(parser, event))
        return true;
    g_auto(GStrv) lines = g_strsplit(reader->text, "\n", -1);
    size_t line = parser->problem_mark.line;
    if (parser->error == YAML_READER_ERROR)
        line += count_character(reader->text, parser->problem_offset, '\n');
    /* Text pasted from a page may have these, and YAML then stumbles on a later line. */
    for (unsigned n = 0; lines[n] && n <= line; n++) {
        if (strstr(lines[n], ":" NO_BREAK_SPACE) || g_str_has_prefix(lines[n], NO_BREAK_SPACE))
            return snippet_fail(&(Snippet){reader->file, n + 1}, error, SPEC_ERROR_SYNTAX,
                                "not valid YAML: a no-break space; retype this line's spaces");
    }
    Node place = {.source = {reader->file, line + 1}};
    return node_fail(&place, error, SPEC_ERROR_SYNTAX, "not valid YAML: %s%s", parser->problem,
                     line < g_strv_length(lines) ? syntax_hint(lines[line]) : "");
}

static bool read_text(Reader *reader, const yaml_event_t *event, Node *node, GError **error)
{
    const char *text = (const char *)event->data.scalar.value;
    size_t size = event->data.scalar.length;
    node->source.text = pool_own(reader->pool, g_strdup(text));
    if (strlen(text) != size)
        return node_fail(node, error, SPEC_ERROR_SYNTAX, "text cannot hold a NUL character");
    if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && reader->flow_depth &&
        count_character(text, size, '(') != count_character(text, size, ')'))
        return node_fail(node, error, SPEC_ERROR_SYNTAX,
                         "unbalanced parentheses in \"%s\": a comma inside {} or [] splits a call, "
                         "so put the expression in quotes",
                         text);
    if (event->data.scalar.style == YAML_LITERAL_SCALAR_STYLE) {
        unsigned count = count_character(text, size, '\n') + 1;
        unsigned *lines = pool_own(reader->pool, g_new(unsigned, count));
        for (unsigned n = 0; n < count; n++)
            lines[n] = node->source.line + 1 + n;
        node->source.text_lines = lines;
    }
    return true;
}

static bool add_key(GHashTable *seen, const Node *key, GError **error)
{
    if (!node_expect(key, NODE_TEXT, error))
        return false;
    if (strchr(key->source.text, '?'))
        return node_fail(key, error, SPEC_ERROR_SYNTAX,
                         "YAML reads \"%s\" as a key, since a colon follows; " QUOTE_HINT,
                         key->source.text);
    const Node *first = g_hash_table_lookup(seen, key->source.text);
    if (first)
        return node_fail(key, error, SPEC_ERROR_KEY,
                         "the key \"%s\" already stands on line %u; remove or rename one of them",
                         key->source.text, first->source.line);
    return g_hash_table_insert(seen, (char *)key->source.text, (Node *)key);
}

static bool read_children(Reader *reader, Node *node, GError **error)
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    while (true) {
        g_auto(yaml_event_t) event = {0};
        if (!next_event(reader, &event, error))
            return false;
        if (event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT)
            break;
        const Node *child = read_node(reader, &event, error);
        bool is_key = node->kind == NODE_MAP && keys->len == items->len;
        if (!child || (is_key && !add_key(seen, child, error)))
            return false;
        g_ptr_array_add(is_key ? keys : items, (Node *)child);
    }
    node->count = items->len;
    node->keys = pool_own(reader->pool, g_ptr_array_steal(keys, NULL));
    node->items = pool_own(reader->pool, g_ptr_array_steal(items, NULL));
    return true;
}

static bool read_collection(Reader *reader, const yaml_event_t *event, Node *node, GError **error)
{
    node->kind = event->type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST;
    bool is_flow = node->kind == NODE_MAP
                       ? event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE
                       : event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
    reader->depth++;
    reader->flow_depth += is_flow;
    bool read = read_children(reader, node, error);
    reader->flow_depth -= is_flow;
    reader->depth--;
    return read;
}

static bool spend(Reader *reader, const Node *place, Size size, unsigned height, GError **error)
{
    reader->size.nodes += size.nodes;
    reader->size.bytes += size.bytes;
    reader->deepest = MAX(reader->deepest, reader->depth + height);
    if (reader->size.nodes > MAX_NODES)
        return node_fail(place, error, SPEC_ERROR_LIMIT,
                         "more than %d YAML nodes, with aliases expanded", MAX_NODES);
    if (reader->size.bytes > MAX_EXPANDED_BYTES)
        return node_fail(place, error, SPEC_ERROR_LIMIT,
                         "more than %d MiB of text, with aliases expanded",
                         MAX_EXPANDED_BYTES >> 20);
    if (reader->deepest > MAX_NESTING)
        return node_fail(place, error, SPEC_ERROR_LIMIT, "nested more than %d deep", MAX_NESTING);
    return true;
}

static const Node *read_alias(Reader *reader, const char *name, const Node *place, GError **error)
{
    const Anchor *anchor = g_hash_table_lookup(reader->anchors, name);
    if (!anchor) {
        node_fail(place, error, SPEC_ERROR_SYNTAX, "no anchor &%s is complete before this", name);
        return NULL;
    }
    return spend(reader, place, anchor->size, anchor->height, error) ? anchor->node : NULL;
}

static const Node *read_node(Reader *reader, const yaml_event_t *event, GError **error)
{
    Node *node = pool_own(reader->pool, g_new(Node, 1));
    *node = (Node){.source = {reader->file, event->start_mark.line + 1}};
    /* Every event for a node starts with its anchor and, but for an alias, its tag. */
    const char *name = (const char *)event->data.scalar.anchor;
    if (event->type == YAML_ALIAS_EVENT)
        return read_alias(reader, name, node, error);
    if (event->data.scalar.tag) {
        node_fail(node, error, SPEC_ERROR_SYNTAX, "YAML reads \"%s\" as a tag; " QUOTE_HINT,
                  event->data.scalar.tag);
        return NULL;
    }
    Size before = reader->size;
    bool is_text = event->type == YAML_SCALAR_EVENT;
    if (!spend(reader, node, (Size){1, is_text ? event->data.scalar.length : 0}, 0, error) ||
        !(is_text ? read_text : read_collection)(reader, event, node, error))
        return NULL;
    if (name) {
        Size size = {reader->size.nodes - before.nodes, reader->size.bytes - before.bytes};
        Anchor anchor = {node, size, reader->deepest - reader->depth};
        g_hash_table_insert(reader->anchors, g_strdup(name), g_memdup2(&anchor, sizeof anchor));
    }
    return node;
}

static const Node *read_stream(Reader *reader, GError **error)
{
    const Node *document = NULL;
    while (true) {
        g_auto(yaml_event_t) event = {0};
        if (!next_event(reader, &event, error))
            return NULL;
        Node place = {.source = {reader->file, document ? event.start_mark.line + 1 : 1}};
        if (event.type == YAML_STREAM_END_EVENT) {
            if (!document)
                node_fail(&place, error, SPEC_ERROR_SYNTAX, "the file is empty");
            return document;
        }
        if (event.type == YAML_DOCUMENT_START_EVENT && document) {
            node_fail(&place, error, SPEC_ERROR_SYNTAX, "a second document; one file is one spec");
            return NULL;
        }
        if (event.type >= YAML_ALIAS_EVENT && !(document = read_node(reader, &event, error)))
            return NULL;
    }
}

/* On a line that looks empty, YAML refuses a tab, and may take spaces for a block's indentation. */
static char *without_trailing_blanks(const char *text)
{
    char *copy = g_malloc(strlen(text) + 1);
    char *end = copy;
    for (;; text++) {
        bool ends_line = !*text || *text == '\n' || *text == '\r';
        while (ends_line && end > copy && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end++ = *text;
        if (!*text)
            return copy;
    }
}

const Node *yaml_read(const char *saved, const char *file, Pool *pool, GError **error)
{
    g_autofree char *text = without_trailing_blanks(saved);
    g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Reader reader = {.text = text, .file = file, .pool = pool, .anchors = anchors};
    yaml_parser_initialize(&reader.parser);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, strlen(text));
    const Node *document = read_stream(&reader, error);
    yaml_parser_delete(&reader.parser);
    return document;
}
