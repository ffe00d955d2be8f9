#include "runner/load/yaml/draft.h"

#include <yaml.h>

#include "runner/load/loader.h"
#include "runner/load/own/headers.h"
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
    const char *const *folders; /* to search after the including file's */
    GPtrArray *open;            /* the files being read */
} Embedding;

static char *find_include(const Embedding *embedding, const char *name, const char *includer)
{
    g_autofree char *beside = g_path_get_dirname(includer);
    const char *const *next = embedding->folders;
    for (const char *folder = beside; folder; folder = *next++) {
        g_autofree char *path = g_canonicalize_filename(name, folder);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return NULL;
}

/* A file that is not there may be under an #if that is false, so its directive stays. */
static bool embed_glsl(Embedding *embedding, const Snippet *source, GError **error)
{
    g_auto(GStrv) parts =
        g_regex_split_simple(OUTSIDE_COMMENTS "^([ \t]*#[ \t]*include[ \t]*[\"<]([^\">\n]+)[\">])",
                             source->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    for (char **part = parts; *part; part += part[1] ? 3 : 1) {
        g_string_append(embedding->text, *part);
        if (!part[1])
            continue;
        g_autofree char *path = find_include(embedding, part[2], source->file);
        if (!path) {
            g_string_append(embedding->text, part[1]);
        } else if (embedding->open->len == MAX_INCLUDE_DEPTH ||
                   embedding->text->len > MAX_TEXT_BYTES) {
            g_set_error(error, SPEC_ERROR, SPEC_ERROR_LIMIT,
                        "%s: the includes are too deep or too large to stand in one spec",
                        source->file);
            return false;
        } else if (!g_ptr_array_find_with_equal_func(embedding->open, path, g_str_equal, NULL)) {
            g_autofree char *included = read_text_file(path, error);
            g_ptr_array_add(embedding->open, path);
            if (!included || !embed_glsl(embedding, &(Snippet){path, 1, included}, error))
                return false;
            g_ptr_array_set_size(embedding->open, (int)embedding->open->len - 1);
        }
    }
    return true;
}

/* `path` is that of the file which the source stands in. */
static bool embed_source(json_t *source, bool is_opencl_c, const char *path,
                         const char *const *folders, GError **error)
{
    if (!json_is_string(source))
        return true;
    Snippet whole = {path, 1, json_string_value(source)};
    if (is_opencl_c) {
        g_autofree char *embedded = headers_embed(&whole, NULL, folders, NULL, error);
        return embedded && json_string_set(source, embedded) == 0;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    return embed_glsl(&(Embedding){text, folders, open}, &whole, error) &&
           json_string_set(source, text->str) == 0;
}

/* Returns the new text, or NULL if it is no text. */
static const char *make_absolute(json_t *path, const char *spec_path)
{
    if (!json_is_string(path))
        return NULL;
    g_autofree char *folder = g_path_get_dirname(spec_path);
    g_autofree char *absolute = g_canonicalize_filename(json_string_value(path), folder);
    json_string_set(path, absolute);
    return json_string_value(path);
}

/* `list` is the step's "include_dirs", or else the spec's. */
static bool embed_shader(json_t *step, json_t *list, const char *spec_path, GError **error)
{
    json_t *shader = json_object_get(step, "shader");
    g_autofree char *path = g_strdup(make_absolute(shader, spec_path));
    if (!path || has_extension(path, ".spv"))
        return true;
    if (!json_object_get(step, "source")) {
        g_autofree char *text = read_text_file(path, error);
        if (!text)
            return false;
        json_object_set_new(step, "source", json_text(text));
    }
    g_autofree const char **folders = g_new0(const char *, json_array_size(list) + 2);
    folders[0] = make_absolute(list, spec_path);
    for (size_t n = 0; n < json_array_size(list); n++)
        folders[n] = make_absolute(json_array_get(list, n), spec_path);
    g_autofree char *name = g_path_get_basename(path);
    json_string_set(shader, name);
    return embed_source(json_object_get(step, "source"), has_extension(path, ".cl"), path, folders,
                        error);
}

/* A step with include folders of its own makes another text of the spec's shader. */
static void inherit_shader(json_t *step, const json_t *draft)
{
    if (!json_object_get(step, "include_dirs") || json_object_get(step, "shader"))
        return;
    for (const char *const *key = (const char *[]){"shader", "source", NULL}; *key; key++) {
        if (json_object_get(draft, *key))
            json_object_set_new(step, *key, json_deep_copy(json_object_get(draft, *key)));
    }
}

/* Of one of the spec's steps, or after them all, of the spec itself. */
static bool gather_files(json_t *step, const json_t *draft, const char *spec_path, GError **error)
{
    const char *const none[] = {NULL};
    inherit_shader(step, draft);
    json_t *list = json_object_get(step, "include_dirs");
    bool gathered =
        embed_source(json_object_get(step, "kernel"), false, spec_path, none, error) &&
        embed_source(json_object_get(step, "opencl_c"), true, spec_path, none, error) &&
        embed_shader(step, list ? list : json_object_get(draft, "include_dirs"), spec_path, error);
    json_object_del(step, "include_dirs");
    return gathered;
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
    const json_t *steps = json_object_get(draft, "steps");
    for (size_t n = 0; n <= json_array_size(steps); n++) {
        json_t *step = json_array_get(steps, n);
        if (!gather_files(step ? step : draft, draft, path, error))
            return NULL;
    }
    const char *name;
    json_t *buffer;
    json_object_foreach (json_object_get(draft, "buffers"), name, buffer) {
        make_absolute(json_object_get(buffer, "init_file"), path);
        make_absolute(json_object_get(buffer, "expect_file"), path);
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
