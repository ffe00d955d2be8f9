#include "runner/load/yaml/matrix.h"

#include <string.h>

#define WORD_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

enum {
    MAX_COMBINATIONS = 1000000
};

struct Matrix {
    const Node *axes;
    unsigned size;
    unsigned *periods; /* for each axis, how many combinations pass before its choice changes */
};

typedef struct {
    const Matrix *matrix;
    unsigned combination;
    Pool *pool;
    unsigned depth;
    size_t work; /* bytes and nodes, since values that refer to values can grow without bound */
} Substitution;

static const Node *substitute(Substitution *state, const Node *node, GError **error);

static const Node *axis_label(const Node *axis, unsigned choice)
{
    return axis->kind == NODE_MAP ? axis->keys[choice] : axis->items[choice];
}

static unsigned chosen(const Matrix *matrix, unsigned axis, unsigned combination)
{
    return combination / matrix->periods[axis] % matrix->axes->items[axis]->count;
}

static bool check_label(const Node *label, GError **error)
{
    if (label->kind == NODE_TEXT && *label->source.text &&
        !label->source.text[strspn(label->source.text, NAME_CHARACTERS)])
        return true;
    return node_fail(label, error, SPEC_ERROR_VALUE,
                     "a label may use only A-Z a-z 0-9 _ . -; to give this value one, write the "
                     "axis as a map from label to value");
}

/* `owners` maps each name that can follow a $ to the axis that gives it. */
static bool claim_name(GHashTable *owners, const Node *name, const Node *axis, GError **error)
{
    const Node *owner = g_hash_table_lookup(owners, name->source.text);
    if (owner && owner != axis)
        return node_fail(name, error, SPEC_ERROR_KEY, "two axes give a value to $%s",
                         name->source.text);
    g_hash_table_insert(owners, (char *)name->source.text, (Node *)axis);
    return true;
}

static bool check_axis(const Node *name, const Node *axis, GHashTable *owners, GError **error)
{
    if (axis->kind == NODE_TEXT || axis->count == 0)
        return node_fail(axis, error, SPEC_ERROR_VALUE,
                         "the axis \"%s\" needs a list or map of at least one value",
                         name->source.text);
    for (unsigned choice = 0; choice < axis->count; choice++) {
        const Node *value = axis->items[choice];
        if (!check_label(axis_label(axis, choice), error))
            return false;
        for (unsigned n = 0; value->kind == NODE_MAP && n < value->count; n++) {
            if (!claim_name(owners, value->keys[n], axis, error))
                return false;
        }
    }
    return claim_name(owners, name, axis, error);
}

Matrix *matrix_new(const Node *axes, Pool *pool, GError **error)
{
    static const Node no_axes = {NODE_MAP};
    if (axes && !node_expect(axes, NODE_MAP, error))
        return NULL;
    Matrix *matrix = pool_own(pool, g_new(Matrix, 1));
    *matrix = (Matrix){axes ? axes : &no_axes, .size = 1};
    matrix->periods = pool_own(pool, g_new(unsigned, matrix->axes->count));
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned n = matrix->axes->count; n-- > 0;) {
        const Node *axis = matrix->axes->items[n];
        if (!check_axis(matrix->axes->keys[n], axis, owners, error))
            return NULL;
        if (axis->count > MAX_COMBINATIONS / matrix->size) {
            node_fail(axes, error, SPEC_ERROR_LIMIT, "the matrix has more than %d combinations",
                      MAX_COMBINATIONS);
            return NULL;
        }
        matrix->periods[n] = matrix->size;
        matrix->size *= axis->count;
    }
    return matrix;
}

unsigned matrix_size(const Matrix *matrix)
{
    return matrix->size;
}

/* The place of a word among a map's keys or a list's items. */
static bool find_label(const Node *axis, const Node *word, unsigned *index, GError **error)
{
    g_autofree const char **known = g_new0(const char *, axis->count + 1);
    for (unsigned n = 0; n < axis->count; n++)
        known[n] = axis_label(axis, n)->source.text;
    return node_choose(word, known, index, error);
}

bool matrix_check_labels(const Matrix *matrix, const Node *labels, GError **error)
{
    for (unsigned n = 0, axis, choice; n < labels->count; n++) {
        if (!find_label(matrix->axes, labels->keys[n], &axis, error))
            return false;
        for (unsigned k = 0; k < node_count(labels->items[n]); k++) {
            const Node *label = node_item(labels->items[n], k);
            if (!find_label(matrix->axes->items[axis], label, &choice, error))
                return false;
        }
    }
    return true;
}

static const Node *chosen_label(const Matrix *matrix, unsigned axis, unsigned combination)
{
    return axis_label(matrix->axes->items[axis], chosen(matrix, axis, combination));
}

bool matrix_matches(const Matrix *matrix, unsigned combination, const Node *labels)
{
    for (unsigned axis = 0; axis < matrix->axes->count; axis++) {
        const Node *wanted = node_get(labels, matrix->axes->keys[axis]->source.text);
        const char *label = chosen_label(matrix, axis, combination)->source.text;
        bool any = !wanted;
        for (unsigned n = 0; n < node_count(wanted); n++)
            any |= g_str_equal(node_item(wanted, n)->source.text, label);
        if (!any)
            return false;
    }
    return true;
}

void matrix_append_labels(const Matrix *matrix, unsigned combination, GString *name)
{
    for (unsigned axis = 0; axis < matrix->axes->count; axis++)
        g_string_append(g_string_append_c(name, '.'),
                        chosen_label(matrix, axis, combination)->source.text);
}

static const Node *chosen_value(const Substitution *state, unsigned axis)
{
    const Matrix *matrix = state->matrix;
    return matrix->axes->items[axis]->items[chosen(matrix, axis, state->combination)];
}

static void fail_unknown_value(const Substitution *state, const Node *name, GError **error)
{
    const Node *axes = state->matrix->axes;
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, true);
    for (unsigned axis = 0; axis < axes->count; axis++) {
        const Node *value = chosen_value(state, axis);
        g_ptr_array_add(known, (char *)axes->keys[axis]->source.text);
        for (unsigned n = 0; value->kind == NODE_MAP && n < value->count; n++)
            g_ptr_array_add(known, (char *)value->keys[n]->source.text);
    }
    snippet_fail_unknown(&name->source, error, SPEC_ERROR_VALUE, "matrix value",
                         (const char *const *)known->pdata);
}

static const Node *find_value(Substitution *state, const Node *name, GError **error)
{
    const Node *axes = state->matrix->axes;
    for (unsigned axis = 0; axis < axes->count; axis++) {
        const Node *value = chosen_value(state, axis);
        const Node *named = node_get(value, name->source.text);
        state->work += 1 + value->count;
        if (named)
            return named;
        if (g_str_equal(axes->keys[axis]->source.text, name->source.text))
            return value->kind == NODE_MAP ? chosen_label(state->matrix, axis, state->combination)
                                           : value;
    }
    fail_unknown_value(state, name, error);
    return NULL;
}

/* The name in "$name" or "${name}" at `text`, and where that ends; NULL if there is none. */
static char *read_reference(const char *text, const char **end)
{
    if (*text != '$')
        return NULL;
    bool braced = text[1] == '{';
    const char *name = text + 1 + braced;
    size_t length = strspn(name, WORD_CHARACTERS);
    if (!length || g_ascii_isdigit(*name) || (braced && name[length] != '}'))
        return NULL;
    *end = name + length + braced;
    return g_strndup(name, length);
}

static const Node *resolve(Substitution *state, const Node *name, GError **error)
{
    const Node *value = find_value(state, name, error);
    if (!value)
        return NULL;
    if (state->depth == MAX_NESTING) {
        node_fail(name, error, SPEC_ERROR_LIMIT,
                  "$%s refers to itself, or to values more than %d deep", name->source.text,
                  MAX_NESTING);
        return NULL;
    }
    if (state->work > MAX_EXPANDED_BYTES) {
        node_fail(name, error, SPEC_ERROR_LIMIT, "the values of the matrix grow past %d MiB at $%s",
                  MAX_EXPANDED_BYTES >> 20, name->source.text);
        return NULL;
    }
    state->depth++;
    value = substitute(state, value, error);
    state->depth--;
    return value;
}

/* Appends text, and for each line that it starts, the line of the file that it came from. */
static void append_value(GString *text, GArray *lines, const Node *value, unsigned line)
{
    g_string_append(text, value->source.text);
    for (const char *at = value->source.text; (at = strchr(at, '\n')); at++)
        g_array_append_val(lines, line);
}

static const Node *substitute_text(Substitution *state, const Node *node, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(unsigned));
    unsigned text_line = 0;
    Node name = {.source = {node->source.file, snippet_line(&node->source, 0)}};
    g_array_append_val(lines, name.source.line);
    for (const char *at = node->source.text; *at;) {
        const char *start = at;
        g_autofree char *word = read_reference(start, &at);
        if (!word) {
            g_string_append_c(text, *start);
            at += g_str_has_prefix(start, "$$") ? 2 : 1;
            if (*start == '\n') {
                name.source.line = snippet_line(&node->source, ++text_line);
                g_array_append_val(lines, name.source.line);
            }
            continue;
        }
        name.source.text = word;
        const Node *value = resolve(state, &name, error);
        if (!value || (start == node->source.text && !*at))
            return value;
        if (!node_expect(value, NODE_TEXT, error))
            return NULL;
        append_value(text, lines, value, name.source.line);
    }
    Node *copy = pool_own(state->pool, g_memdup2(node, sizeof *node));
    copy->source.text = pool_own(state->pool, g_string_free(g_steal_pointer(&text), false));
    copy->source.text_lines = pool_own(state->pool, g_array_steal(lines, NULL));
    return copy;
}

static const Node **substitute_all(Substitution *state, const Node **nodes, unsigned count,
                                   GError **error)
{
    const Node **copies = pool_own(state->pool, g_new(const Node *, count));
    for (unsigned n = 0; n < count; n++) {
        copies[n] = substitute(state, nodes[n], error);
        if (!copies[n])
            return NULL;
    }
    return copies;
}

static bool check_new_keys(const Node *map, const Node *original, GError **error)
{
    if (memcmp(map->keys, original->keys, map->count * sizeof(Node *)) == 0)
        return true;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned n = 0; n < map->count; n++) {
        if (!node_expect(map->keys[n], NODE_TEXT, error))
            return false;
        if (!g_hash_table_add(seen, (char *)map->keys[n]->source.text))
            return node_fail(original->keys[n], error, SPEC_ERROR_KEY,
                             "with the matrix's values, the key \"%s\" stands twice; rename one",
                             map->keys[n]->source.text);
    }
    return true;
}

static const Node *substitute(Substitution *state, const Node *node, GError **error)
{
    if (state->depth)
        state->work += sizeof *node + (node->source.text ? strlen(node->source.text) : 0);
    if (node->kind == NODE_TEXT)
        return strchr(node->source.text, '$') ? substitute_text(state, node, error) : node;
    if (node == state->matrix->axes || node->count == 0)
        return node;
    Node *copy = pool_own(state->pool, g_memdup2(node, sizeof *node));
    copy->items = substitute_all(state, node->items, node->count, error);
    if (!copy->items)
        return NULL;
    if (node->kind == NODE_LIST)
        return copy;
    copy->keys = substitute_all(state, node->keys, node->count, error);
    return copy->keys && check_new_keys(copy, node, error) ? copy : NULL;
}

const Node *matrix_substitute(const Matrix *matrix, unsigned combination, const Node *node,
                              Pool *pool, size_t *work, GError **error)
{
    Substitution state = {matrix, combination, pool};
    node = substitute(&state, node, error);
    *work += state.work;
    return node;
}
