#include "runner/load/own/headers.h"

#include <stdlib.h>
#include <string.h>

#include "runner/load/files.h"

enum {
    MAX_HEADERS = 1024
};

typedef struct {
    GRegex *pattern;
    GPtrArray *folders; /* from -I */
    GHashTable *includes;
    GPtrArray *open;  /* the real paths of the headers that are being read, outermost first */
    GHashTable *once; /* from the real path of a header with #pragma once to its guard's number */
    const char *const *own_folders;
    unsigned count;
    size_t bytes;
} Embedder;

/* Comments and strings are matched too, so that a directive within one is passed over. */
static const char pattern[] =
    "/\\*[^*]*+\\*++(?:[^/][^*]*+\\*++)*+/|//.*+|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'\"'|"
    "^[ \\t]*+#[ \\t]*+(?:include[ \\t]*+(?:\"(?<quoted>[^\"\\n]++)\"|<(?<angled>[^>\\n]++)>)|"
    "(?<once>pragma[ \\t]++once\\b))";

static GPtrArray *folders_in(const char *options)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) words = NULL;
    if (!options || !g_shell_parse_argv(options, NULL, &words, NULL))
        return folders;
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "-I") && ((*word)[2] || word[1]))
            g_ptr_array_add(folders, g_strdup((*word)[2] ? *word + 2 : word[1]));
    }
    return folders;
}

static char *find_in(const char *folder, const char *name)
{
    g_autofree char *path =
        g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static char *group_text(const GMatchInfo *match, const char *group)
{
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return text && *text ? g_steal_pointer(&text) : NULL;
}

static bool embed_text(Embedder *embedder, const Snippet *text, GString *result, GError **error);

/* The text is given to the driver whether or not an #if leaves it out, so the guard is its to test.
 */
static void append_header(Embedder *embedder, const char *real, const GString *body,
                          GString *result)
{
    unsigned guard = GPOINTER_TO_UINT(g_hash_table_lookup(embedder->once, real));
    if (guard)
        g_string_append_printf(result, "#ifndef CROSSLANE_ONCE_%u\n#define CROSSLANE_ONCE_%u\n",
                               guard, guard);
    g_string_append_printf(result, "%s\n%s", body->str, guard ? "#endif\n" : "");
}

static bool embed_file(Embedder *embedder, const Snippet *place, const char *path, GString *result,
                       GError **error)
{
    g_autofree char *resolved = realpath(path, NULL);
    char *real = resolved ? resolved : (char *)path;
    /* A header that includes itself has a guard, which would leave nothing of it here. */
    if (g_ptr_array_find_with_equal_func(embedder->open, real, g_str_equal, NULL))
        return true;
    g_autofree char *text = read_text_file(path, error);
    if (!text)
        return false;
    if (embedder->includes)
        g_hash_table_insert(embedder->includes, g_strdup(path),
                            g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1));
    embedder->bytes += strlen(text);
    if (embedder->open->len == MAX_NESTING || ++embedder->count > MAX_HEADERS ||
        embedder->bytes > MAX_TEXT_BYTES)
        return snippet_fail(
            place, error, SPEC_ERROR_LIMIT,
            "the includes are nested more than %d deep, or come to more than %d files or %d MiB",
            MAX_NESTING, MAX_HEADERS, MAX_TEXT_BYTES >> 20);
    g_autoptr(GString) body = g_string_new(NULL);
    g_ptr_array_add(embedder->open, real);
    bool embedded = embed_text(embedder, &(Snippet){path, 1, text}, body, error);
    g_ptr_array_remove_index(embedder->open, embedder->open->len - 1);
    append_header(embedder, real, body, result);
    return embedded;
}

/* Reads a header that the driver will find by itself, only so that results can depend on it. */
static void note_searched(Embedder *embedder, const Snippet *place, const char *name)
{
    for (guint n = 0; n < embedder->folders->len; n++) {
        g_autofree char *path = find_in(embedder->folders->pdata[n], name);
        if (!path)
            continue;
        g_autoptr(GString) unused = g_string_new(NULL);
        embed_file(embedder, place, path, unused, NULL);
        return;
    }
}

/* `line` counts the lines of the text before the match. */
static bool embed_match(Embedder *embedder, const Snippet *text, unsigned line,
                        const GMatchInfo *match, GString *result, GError **error)
{
    g_autofree char *quoted = group_text(match, "quoted");
    g_autofree char *angled = group_text(match, "angled");
    g_autofree char *once = group_text(match, "once");
    if (once && embedder->open->len) {
        const char *real = embedder->open->pdata[embedder->open->len - 1];
        if (!g_hash_table_contains(embedder->once, real))
            g_hash_table_insert(embedder->once, g_strdup(real),
                                GUINT_TO_POINTER(g_hash_table_size(embedder->once) + 1));
        return true;
    }
    Snippet place = {text->file, text->text_lines ? snippet_line(text, line) : text->line + line};
    g_autofree char *folder = quoted ? g_path_get_dirname(text->file) : NULL;
    g_autofree char *path = quoted ? find_in(folder, quoted) : NULL;
    for (const char *const *own = embedder->own_folders; own && *own && !path; own++)
        path = quoted || angled ? find_in(*own, quoted ? quoted : angled) : NULL;
    if (path) {
        bool embedded = embed_file(embedder, &place, path, result, error);
        g_string_append_printf(result, "#line %u\n", line + 1);
        return embedded;
    }
    if (quoted || angled)
        note_searched(embedder, &place, quoted ? quoted : angled);
    g_autofree char *whole = g_match_info_fetch(match, 0);
    g_string_append(result, whole);
    return true;
}

static bool embed_text(Embedder *embedder, const Snippet *text, GString *result, GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    int copied = 0;
    int counted = 0;
    unsigned line = 0;
    for (g_regex_match(embedder->pattern, text->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        line += count_character(text->text + counted, start - counted, '\n');
        g_string_append_len(result, text->text + copied, start - copied);
        counted = start;
        copied = end;
        if (!embed_match(embedder, text, line, match, result, error))
            return false;
    }
    g_string_append(result, text->text + copied);
    return true;
}

char *headers_embed(const Snippet *kernel, const char *options, const char *const *folders,
                    GHashTable *includes, GError **error)
{
    if (!strstr(kernel->text, "include"))
        return g_strdup(kernel->text);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) searched = folders_in(options);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GHashTable) once = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) result = g_string_new(NULL);
    if (!embed_text(&(Embedder){regex, searched, includes, open, once, folders}, kernel, result,
                    error))
        return NULL;
    return g_string_free(g_steal_pointer(&result), false);
}
