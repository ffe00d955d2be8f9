#include "runner/load/node.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "runner/model/expression.h"

G_DEFINE_QUARK(crosslane_spec_error, spec_error)

Pool *pool_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void *pool_own(Pool *pool, void *allocation)
{
    g_ptr_array_add(pool, allocation);
    return allocation;
}

const Node *node_get(const Node *map, const char *key)
{
    for (unsigned n = 0; map && map->kind == NODE_MAP && n < map->count; n++) {
        if (g_str_equal(map->keys[n]->text, key))
            return map->items[n];
    }
    return NULL;
}

unsigned node_count(const Node *node)
{
    if (!node)
        return 0;
    return node->kind == NODE_LIST ? node->count : 1;
}

const Node *node_item(const Node *node, unsigned index)
{
    return node->kind == NODE_LIST ? node->items[index] : node;
}

unsigned node_text_line(const Node *node, unsigned text_line)
{
    return node->text_lines ? node->text_lines[text_line] : node->line;
}

bool node_fail(const Node *node, GError **error, SpecError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_set_error(error, SPEC_ERROR, code, "%s:%u: %s", node->file, node->line, cause);
    return false;
}

bool node_fail_unknown(const Node *word, GError **error, SpecError code, const char *what,
                       const char *const *known)
{
    const char *nearest = nearest_word(word->text, known);
    if (nearest)
        return node_fail(word, error, code, "unknown %s \"%s\"; did you mean \"%s\"?", what,
                         word->text, nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)known);
    return node_fail(word, error, code, "unknown %s \"%s\"; known here: %s", what, word->text,
                     *all ? all : "none");
}

bool node_check_count(const Node *node, const char *name, GError **error)
{
    return node->count <= MAX_ENTRIES_OF_A_KIND ||
           node_fail(node, error, SPEC_ERROR_LIMIT, "%s has %u entries; the limit is %d", name,
                     node->count, MAX_ENTRIES_OF_A_KIND);
}

bool node_expect(const Node *node, NodeKind kind, GError **error)
{
    static const char *const names[] = {"a single value", "a list", "a map"};
    if (node->kind == kind)
        return true;
    bool is_empty = node->kind == NODE_TEXT && !*node->text;
    return node_fail(node, error, SPEC_ERROR_VALUE, "expected %s, found %s%s", names[kind],
                     is_empty ? "nothing" : names[node->kind],
                     kind == NODE_TEXT ? "; if this is an expression, put it in quotes" : "");
}

bool node_choose(const Node *node, const char *const *words, unsigned *choice, GError **error)
{
    if (!node)
        return true;
    if (!node_expect(node, NODE_TEXT, error))
        return false;
    for (unsigned n = 0; words[n]; n++) {
        if (g_str_equal(words[n], node->text)) {
            *choice = n;
            return true;
        }
    }
    return node_fail_unknown(node, error, SPEC_ERROR_VALUE, "value", words);
}

bool node_flag(const Node *node, bool *flag, GError **error)
{
    unsigned choice = *flag;
    bool chosen = node_choose(node, (const char *[]){"false", "true", NULL}, &choice, error);
    *flag = choice;
    return chosen;
}

unsigned count_character(const char *text, size_t size, char wanted)
{
    unsigned count = 0;
    for (size_t n = 0; n < size; n++)
        count += text[n] == wanted;
    return count;
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

static bool check_file(const char *path, GError **error)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, g_strerror(errno));
    else if (!S_ISREG(status.st_mode))
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: not a regular file", path);
    else if (status.st_size > MAX_TEXT_BYTES)
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_LIMIT, "%s: larger than the limit of %d MiB",
                    path, MAX_TEXT_BYTES >> 20);
    else
        return true;
    return false;
}

char *read_text_file(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    g_autoptr(GError) cause = NULL;
    size_t size;
    if (!check_file(path, error))
        return NULL;
    if (!g_file_get_contents(path, &text, &size, &cause)) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: %s", path, cause->message);
        return NULL;
    }
    const char *end;
    if (!g_utf8_validate_len(text, size, &end)) {
        Node place = {.file = path, .line = 1 + count_character(text, end - text, '\n')};
        node_fail(&place, error, SPEC_ERROR_FILE, "this is not UTF-8 text; save it as UTF-8");
        return NULL;
    }
    const char *mark = "\xef\xbb\xbf";
    return g_strdup(g_str_has_prefix(text, mark) ? text + strlen(mark) : text);
}
