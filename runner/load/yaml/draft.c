#include "runner/load/yaml/draft.h"

#include <yaml.h>

#include "runner/load/loader.h"
#include "runner/load/yaml/cases.h"

enum {
    MAX_INCLUDE_DEPTH = 32,
    LONGEST_FLOW = 80, /* bytes of text in a map or list that stands on one line */
};

static json_t *from_node(const Node *node)
{
    if (node->kind == NODE_TEXT)
        return json_text(node->source.text);
    json_t *tree = node->kind == NODE_MAP ? json_object() : json_array();
    for (unsigned n = 0; n < node->count; n++) {
        if (node->kind == NODE_MAP)
            json_object_set_new(tree, node->keys[n]->source.text, from_node(node->items[n]));
        else
            json_array_append_new(tree, from_node(node->items[n]));
    }
    return tree;
}

typedef struct {
    GString *text;
    GPtrArray *folders; /* to search after the including file's */
    GPtrArray *open;    /* the files being read */
} Embedding;

static char *find_include(const Embedding *embedding, const char *name, const char *folder)
{
    for (unsigned n = 0; n <= embedding->folders->len; n++) {
        g_autofree char *path =
            g_canonicalize_filename(name, n ? embedding->folders->pdata[n - 1] : folder);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* A file that is not there may be under an #if that is false, so its directive stays. */
static bool embed(Embedding *embedding, const char *text, const char *folder, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([ \t]*#[ \t]*include[ \t]*\"([^\"\n]+)\".*)$",
                                               text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    for (char **part = parts; *part; part += part[1] ? 3 : 1) {
        g_string_append(embedding->text, *part);
        if (!part[1])
            continue;
        g_autofree char *path = find_include(embedding, part[2], folder);
        if (!path || embedding->open->len == MAX_INCLUDE_DEPTH ||
            embedding->text->len > MAX_EXPANDED_BYTES) {
            g_string_append(embedding->text, part[1]);
        } else if (!g_ptr_array_find_with_equal_func(embedding->open, path, g_str_equal, NULL)) {
            g_autofree char *included = read_text_file(path, error);
            g_autofree char *its_folder = g_path_get_dirname(path);
            g_ptr_array_add(embedding->open, path);
            if (!included || !embed(embedding, included, its_folder, error))
                return false;
            g_ptr_array_set_size(embedding->open, (int)embedding->open->len - 1);
        }
    }
    return true;
}

static bool embed_source(json_t *source, const char *folder, GPtrArray *folders, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    if (!json_is_string(source))
        return true;
    if (!embed(&(Embedding){text, folders, open}, json_string_value(source), folder, error))
        return false;
    json_string_set(source, text->str);
    return true;
}

/* Of a path, or a list of them. Adds each to `all`, if that is given. */
static void make_absolute(json_t *paths, const char *folder, GPtrArray *all)
{
    for (size_t n = 0; n < json_array_size(paths); n++)
        make_absolute(json_array_get(paths, n), folder, all);
    if (!json_is_string(paths))
        return;
    g_autofree char *absolute = g_canonicalize_filename(json_string_value(paths), folder);
    json_string_set(paths, absolute);
    if (all)
        g_ptr_array_add(all, g_steal_pointer(&absolute));
}

static bool embed_shader(json_t *step, const char *folder, GPtrArray *folders, GError **error)
{
    json_t *shader = json_object_get(step, "shader");
    make_absolute(shader, folder, NULL);
    const char *path = json_string_value(shader);
    if (!path || has_extension(path, ".spv"))
        return true;
    if (!json_object_get(step, "source")) {
        g_autofree char *text = read_text_file(path, error);
        if (!text)
            return false;
        json_object_set_new(step, "source", json_text(text));
    }
    g_autofree char *its_folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    json_string_set(shader, name);
    return embed_source(json_object_get(step, "source"), its_folder, folders, error);
}

/* Of the spec itself, or of one of its steps. */
static bool gather_files(json_t *step, const char *folder, GPtrArray *folders, GError **error)
{
    make_absolute(json_object_get(step, "include_dirs"), folder, folders);
    return embed_source(json_object_get(step, "kernel"), folder, folders, error) &&
           embed_source(json_object_get(step, "opencl_c"), folder, folders, error) &&
           embed_shader(step, folder, folders, error);
}

json_t *draft_of_case(const Case *test, GError **error)
{
    if (test->spec->loader != &yaml_loader) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: this needs a spec in YAML",
                    test->spec->path);
        return NULL;
    }
    g_autoptr(GPtrArray) pool = pool_new();
    const Node *document = case_document(test, pool, error);
    if (!document)
        return NULL;
    g_autoptr(json_t) draft = from_node(document);
    json_object_del(draft, "matrix");
    json_object_del(draft, "exclude");
    g_autofree char *path = g_canonicalize_filename(test->spec->path, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    const json_t *steps = json_object_get(draft, "steps");
    for (size_t n = 0; n <= json_array_size(steps); n++) {
        if (!gather_files(n ? json_array_get(steps, n - 1) : draft, folder, folders, error))
            return NULL;
    }
    const char *name;
    json_t *buffer;
    json_object_foreach (json_object_get(draft, "buffers"), name, buffer) {
        make_absolute(json_object_get(buffer, "init_file"), folder, NULL);
        make_absolute(json_object_get(buffer, "expect_file"), folder, NULL);
    }
    return g_steal_pointer(&draft);
}

/* Longer than LONGEST_FLOW for what must not stand on one line. */
static size_t flow_length(const json_t *tree)
{
    if (json_is_string(tree))
        return strchr(json_string_value(tree), '\n') ? LONGEST_FLOW + 1
                                                     : json_string_length(tree) + 2;
    size_t length = 2;
    for (size_t n = 0; n < json_array_size(tree); n++)
        length += flow_length(json_array_get(tree, n));
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)tree, key, value)
        length += strlen(key) + flow_length(value);
    return length;
}

static int add_text(yaml_document_t *document, const char *text)
{
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1,
                                    strchr(text, '\n') ? YAML_LITERAL_SCALAR_STYLE
                                                       : YAML_ANY_SCALAR_STYLE);
}

static int add_tree(yaml_document_t *document, const json_t *tree, unsigned depth)
{
    bool flows = flow_length(tree) <= LONGEST_FLOW;
    if (json_is_string(tree)) {
        g_autoptr(GString) text = g_string_new(json_string_value(tree));
        g_string_replace(text, "$", "$$", 0);
        return add_text(document, text->str);
    }
    if (json_is_array(tree)) {
        int list = yaml_document_add_sequence(
            document, NULL, flows ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE);
        for (size_t n = 0; n < json_array_size(tree); n++)
            yaml_document_append_sequence_item(
                document, list, add_tree(document, json_array_get(tree, n), depth + 1));
        return list;
    }
    int map = yaml_document_add_mapping(
        document, NULL, flows && depth > 1 ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE);
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)tree, key, value) {
        int name = add_text(document, key);
        yaml_document_append_mapping_pair(document, map, name,
                                          add_tree(document, value, depth + 1));
    }
    return map;
}

static int append_output(void *text, unsigned char *bytes, size_t size)
{
    g_string_append_len(text, (const char *)bytes, (gssize)size);
    return 1;
}

char *draft_write(const json_t *draft)
{
    GString *text = g_string_new(NULL);
    yaml_document_t document;
    yaml_emitter_t emitter;
    yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1);
    g_autoptr(json_t) ordered = json_pack("{sO*}", "about", json_object_get(draft, "about"));
    json_object_update(ordered, (json_t *)draft);
    add_tree(&document, ordered, 0);
    yaml_emitter_initialize(&emitter);
    yaml_emitter_set_output(&emitter, append_output, text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_dump(&emitter, &document);
    yaml_emitter_delete(&emitter);
    return g_string_free(text, false);
}

Spec *draft_load(const json_t *draft, const char *name, GError **error)
{
    g_autofree char *text = draft_write(draft);
    g_autofree char *path = g_strconcat(name, ".yaml", NULL);
    return spec_load_text(path, name, text, error);
}
