#include "runner/kernel/source.h"

#include <string.h>

enum {
    MAX_KERNEL_LINES = 250000
};

Source *source_new(void)
{
    Source *source = g_new(Source, 1);
    *source = (Source){g_string_new(NULL), g_array_new(false, false, sizeof(Node)), pool_new()};
    return source;
}

void source_free(Source *source)
{
    if (!source)
        return;
    g_string_free(source->text, true);
    g_array_unref(source->origins);
    g_ptr_array_unref(source->pool);
    g_free(source);
}

G_GNUC_PRINTF(3, 0)
static void add_lines(Source *source, Node origin, const char *format, va_list arguments)
{
    size_t start = source->text->len;
    g_string_append_vprintf(source->text, format, arguments);
    for (const char *at = source->text->str + start; (at = strchr(at, '\n')); at++)
        g_array_append_val(source->origins, origin);
}

void source_add(Source *source, const Node *place, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_lines(source, (Node){.file = place->file, .line = place->line}, format, arguments);
    va_end(arguments);
}

void source_declare(Source *source, const Node *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_lines(source, *name, format, arguments);
    va_end(arguments);
}

const Node *source_origin(const Source *source, unsigned line)
{
    return &g_array_index(source->origins, Node, CLAMP(line, 1, source->origins->len) - 1);
}

/* What follows a preprocessor directive's word, or NULL if the line is something else. */
static const char *after_directive(const char *line, const char *word)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    if (!g_str_has_prefix(line, word))
        return NULL;
    line += strlen(word);
    return line + strspn(line, " \t");
}

/* Whether a block comment is open at the end of the line, given whether one was at its start. */
static bool ends_in_comment(const char *line, bool in_comment)
{
    for (; *line && (in_comment || !g_str_has_prefix(line, "//")); line++) {
        if (g_str_has_prefix(line, in_comment ? "*/" : "/*")) {
            in_comment = !in_comment;
            line++;
        }
    }
    return in_comment;
}

static char *find_include(const char *quoted, const Node *place, GError **error)
{
    size_t length = *quoted == '"' || *quoted == '<' ? strcspn(quoted + 1, "\">") : 0;
    if (!length || !quoted[length + 1]) {
        node_fail(place, error, SPEC_ERROR_KERNEL, "expected #include \"name\"");
        return NULL;
    }
    g_autofree char *name = g_strndup(quoted + 1, length);
    g_autofree char *beside = g_path_get_dirname(place->file);
    g_autofree char *shared = installed_folder("shaders");
    for (const char **folder = (const char *[]){beside, shared, NULL}; *folder; folder++) {
        g_autofree char *path = g_build_filename(*folder, name, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    node_fail(place, error, SPEC_ERROR_KERNEL, "\"%s\" is neither beside this file nor in shaders/",
              name);
    return NULL;
}

/* A kernel on its way into a source, with what it and its includes have come to so far. */
typedef struct {
    Source *source;
    unsigned depth;
    unsigned includes;
    size_t bytes;
    size_t lines;
} Expansion;

static bool add_text(Expansion *expansion, const Node *node, const Node *origin, GError **error);

static bool add_include(Expansion *expansion, const char *quoted, const Node *place, GError **error)
{
    if (expansion->depth == MAX_NESTING)
        return node_fail(place, error, SPEC_ERROR_LIMIT, "includes are nested more than %d deep",
                         MAX_NESTING);
    if (++expansion->includes > MAX_ENTRIES_OF_A_KIND)
        return node_fail(place, error, SPEC_ERROR_LIMIT, "the kernel has more than %d includes",
                         MAX_ENTRIES_OF_A_KIND);
    char *path = pool_own(expansion->source->pool, find_include(quoted, place, error));
    g_autofree char *text = path ? read_text_file(path, error) : NULL;
    if (!text)
        return false;
    source_add(expansion->source, place, "// #include %s\n", quoted);
    expansion->depth++;
    bool added = add_text(expansion, &(Node){NODE_TEXT, path, .line = 1, text}, place, error);
    expansion->depth--;
    return added;
}

/* `origin` is where the text was asked for. */
static bool add_text(Expansion *expansion, const Node *node, const Node *origin, GError **error)
{
    size_t size = strlen(node->text);
    expansion->bytes += size;
    expansion->lines += count_character(node->text, size, '\n');
    if (expansion->bytes > MAX_TEXT_BYTES || expansion->lines > MAX_KERNEL_LINES)
        return node_fail(origin, error, SPEC_ERROR_LIMIT,
                         "the kernel with its includes is larger than %d MiB or %d lines",
                         MAX_TEXT_BYTES >> 20, MAX_KERNEL_LINES);
    g_auto(GStrv) lines = g_strsplit(node->text, "\n", -1);
    bool in_comment = false;
    for (unsigned n = 0; lines[n] && (lines[n + 1] || *lines[n]); n++) {
        const char *line = g_strdelimit(g_strchomp(lines[n]), "\r", ' ');
        Node place = {.file = node->file,
                      .line = expansion->depth ? n + 1 : node_text_line(node, n)};
        const char *included = in_comment ? NULL : after_directive(line, "include");
        if (included && !add_include(expansion, included, &place, error))
            return false;
        /* A kernel from a bug report brings its own version, and the prologue has set one. */
        bool is_version = !in_comment && after_directive(line, "version");
        if (!included)
            source_add(expansion->source, &place, "%s%s\n", is_version ? "// " : "", line);
        in_comment = ends_in_comment(line, in_comment);
    }
    return true;
}

bool source_add_kernel(Source *source, const Node *kernel, GError **error)
{
    return add_text(&(Expansion){source}, kernel, kernel, error);
}
