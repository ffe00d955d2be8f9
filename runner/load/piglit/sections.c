#include "runner/load/piglit/sections.h"

#include <string.h>

#define SPACES " \t\r\n\v\f"

typedef struct {
    const char *rest;
    Snippet place; /* of `rest` */
    Pool *pool;
    GArray *sections;
} Reader;

GStrv split_words(const char *text)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    while (*(text += strspn(text, SPACES))) {
        g_autofree char *word = g_strndup(text, strcspn(text, SPACES));
        g_strv_builder_add(words, word);
        text += strlen(word);
    }
    return g_strv_builder_end(words);
}

Snippet *text_at(const Snippet *place, char *text, Pool *pool)
{
    Snippet *snippet = pool_own(pool, g_new(Snippet, 1));
    *snippet = (Snippet){place->file, place->line, pool_own(pool, text)};
    return snippet;
}

/* The next line, less its comment and the space at its end. */
static char *take_line(Reader *reader)
{
    char *line = g_strndup(reader->rest, strcspn(reader->rest, "#\n"));
    reader->rest += strcspn(reader->rest, "\n");
    reader->rest += *reader->rest == '\n';
    reader->place.line++;
    return g_strchomp(line);
}

static char *take_continued_line(Reader *reader)
{
    GString *whole = g_string_new(NULL);
    for (bool continues = true; continues;) {
        g_autofree char *line = take_line(reader);
        continues = g_str_has_suffix(line, "\\");
        g_string_append_len(whole, line, (gssize)strlen(line) - continues);
    }
    return g_strstrip(g_string_free(whole, false));
}

/* The title, if the line is such as "[program source]"; otherwise NULL. */
static char *read_title(const char *line)
{
    line += strspn(line, SPACES);
    if (*line++ != '[')
        return NULL;
    size_t length = strspn(line, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_ \t");
    return g_str_equal(line + length, "]") ? g_strstrip(g_strndup(line, length)) : NULL;
}

/* The text up to the next section, as it stands. */
static const Snippet *take_body(Reader *reader)
{
    Reader start = *reader;
    for (Reader ahead = start; *ahead.rest; *reader = ahead) {
        g_autofree char *line = take_line(&ahead);
        g_autofree char *title = read_title(line);
        if (title)
            break;
    }
    return text_at(&start.place, g_strndup(start.rest, reader->rest - start.rest), reader->pool);
}

static void add_section(Reader *reader, const Snippet *title)
{
    Section section = {title, g_array_new(false, false, sizeof(Entry))};
    if (g_str_has_prefix(title->text, "program "))
        section.body = take_body(reader);
    g_array_append_val(reader->sections, section);
}

static bool add_entry(Reader *reader, const Snippet *place, const char *line, GError **error)
{
    const char *colon = strchr(line, ':');
    if (!colon)
        return snippet_fail(place, error, SPEC_ERROR_SYNTAX,
                            "expected \"key: value\" or a [section], found \"%.40s\"", line);
    Entry entry = {text_at(place, g_strchomp(g_strndup(line, colon - line)), reader->pool),
                   text_at(place, g_strchug(g_strdup(colon + 1)), reader->pool)};
    if (reader->sections->len == 0)
        return snippet_fail(place, error, SPEC_ERROR_SYNTAX, "\"%s\" stands before [config]",
                            entry.key->text);
    if (!*entry.value->text)
        return snippet_fail(place, error, SPEC_ERROR_VALUE, "\"%s\" has no value", entry.key->text);
    g_array_append_val(g_array_index(reader->sections, Section, reader->sections->len - 1).entries,
                       entry);
    return true;
}

static void section_clear(gpointer section)
{
    g_array_unref(((Section *)section)->entries);
}

GArray *sections_read(const Snippet *configuration, Pool *pool, GError **error)
{
    g_autoptr(GArray) sections = g_array_new(false, false, sizeof(Section));
    g_array_set_clear_func(sections, section_clear);
    Reader reader = {configuration->text, *configuration, pool, sections};
    while (*reader.rest) {
        Snippet place = reader.place;
        g_autofree char *line = take_continued_line(&reader);
        char *title = read_title(line);
        if (title)
            add_section(&reader, text_at(&place, title, pool));
        else if (*line && !add_entry(&reader, &place, line, error))
            return NULL;
    }
    return g_steal_pointer(&sections);
}
