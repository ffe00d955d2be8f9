/* One file to its program and its named cases. */
#include <string.h>

#include "runner/load/files.h"
#include "runner/load/loader.h"
#include "runner/load/piglit/piglit.h"
#include "runner/load/piglit/plan.h"

#define COMMENT_START "/*!"
#define COMMENT_END "!*/"

typedef enum {
    SECTION_CONFIG,
    SECTION_TEST,
    SECTION_SOURCE,
    SECTION_BINARY,
} SectionKind;

static const char *const section_names[] = {"config", "test", "program source", "program binary",
                                            NULL};

typedef struct {
    Spec *spec;
    PiglitTest *config;
    GPtrArray *tests;
    GPtrArray *programs; /* the sections that hold one */
} Reader;

static bool is_source(const char *path)
{
    return has_extension(path, ".cl");
}

bool piglit_has_suffix(const char *path)
{
    return is_source(path) || has_extension(path, ".program_test");
}

/* Documentation comments open in the same way. A test that only lacks the closing mark counts. */
static const char *find_comment(const char *text, size_t size)
{
    const char *start = memmem(text, size, COMMENT_START, strlen(COMMENT_START));
    static const char *const signs[] = {COMMENT_END, "[config]"};
    for (size_t n = 0; start && n < G_N_ELEMENTS(signs); n++) {
        const char *body = start + strlen(COMMENT_START);
        if (memmem(body, text + size - body, signs[n], strlen(signs[n])))
            return body;
    }
    return NULL;
}

/* A line that is "[config]" and no more, or NULL. */
static const char *find_config_line(const char *text)
{
    for (const char *at = text; (at = strstr(at, "[config]")); at++) {
        const char *before = at;
        while (before > text && (before[-1] == ' ' || before[-1] == '\t'))
            before--;
        const char *after = at + strlen("[config]");
        if ((before == text || before[-1] == '\n') && strchr("#\r\n", after[strspn(after, " \t")]))
            return at;
    }
    return NULL;
}

/* What only looks like a test, or cannot be read, is loaded too, so that the cause is reported. */
static bool is_test(const char *path)
{
    if (!is_source(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return piglit_has_suffix(path);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file)
        return true;
    /* Without its zero bytes, ASCII that was saved as UTF-16 or UTF-32 reads as it should. */
    const char *bytes = g_mapped_file_get_contents(file);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t n = 0; n < MIN(g_mapped_file_get_length(file), MAX_TEXT_BYTES); n++) {
        if (bytes[n])
            g_string_append_c(text, bytes[n]);
    }
    return find_comment(text->str, text->len) || find_config_line(text->str);
}

/* A source without a comment has an empty configuration, and so is only built. */
static const Snippet *find_configuration(const Spec *spec, GError **error)
{
    Snippet place = {spec->path, 1};
    if (!is_source(spec->path))
        return text_at(&place, g_strdup(spec->text), spec->pool);
    const char *start = find_comment(spec->text, strlen(spec->text));
    const char *stray = start ? NULL : find_config_line(spec->text);
    if (stray) {
        place.line += count_character(spec->text, stray - spec->text, '\n');
        snippet_fail(&place, error, SPEC_ERROR_SYNTAX,
                     "this [config] is not in a comment that opens with " COMMENT_START);
        return NULL;
    }
    if (!start)
        return text_at(&place, g_strdup("[config]"), spec->pool);
    place.line += count_character(spec->text, start - spec->text, '\n');
    const char *end = strstr(start, COMMENT_END);
    if (end)
        return text_at(&place, g_strndup(start, end - start), spec->pool);
    snippet_fail(&place, error, SPEC_ERROR_SYNTAX,
                 "this configuration has no closing " COMMENT_END);
    return NULL;
}

static bool read_section(Reader *reader, const Section *section, GError **error)
{
    Pool *pool = reader->spec->pool;
    unsigned kind = 0;
    if (!g_strv_contains(section_names, section->title->text))
        return snippet_fail_unknown(section->title, error, SPEC_ERROR_KEY, "section",
                                    section_names);
    snippet_choose(section->title, section_names, &kind, NULL);
    if (section->body) {
        g_ptr_array_add(reader->programs, (Section *)section);
        return true;
    }
    if ((kind == SECTION_CONFIG) != !reader->config)
        return snippet_fail(section->title, error, SPEC_ERROR_KEY,
                            "there must be one [config], before any [test]");
    if (kind == SECTION_CONFIG)
        return (reader->config = settings_read_config(section, pool, error));
    PiglitTest *test = settings_read_test(section, reader->config, pool, error);
    g_ptr_array_add(reader->tests, test);
    return test;
}

static const Snippet *read_source_file(Spec *spec, const Snippet *place, const char *path,
                                       GError **error)
{
    g_autoptr(GError) cause = NULL;
    char *text = read_text_file(path, &cause);
    const Snippet *source = text ? text_at(place, text, spec->pool) : NULL;
    if (source && *source->text)
        return source;
    if (cause)
        snippet_fail(place, error, cause->code, "%s", cause->message);
    else
        snippet_fail(place, error, SPEC_ERROR_FILE, "%s is empty", path);
    return NULL;
}

static bool read_program(Reader *reader, GError **error)
{
    Spec *spec = reader->spec;
    PiglitTest *config = reader->config;
    const Snippet *named = config->program_source_file;
    bool is_own = is_source(spec->path);
    const char *given = g_getenv(PIGLIT_SOURCE_VARIABLE);
    unsigned count =
        reader->programs->len + (is_own || given || named) + !!config->program_binary_file;
    if (count != 1)
        return snippet_fail(config->title, error, SPEC_ERROR_KEY,
                            "there must be one program, such as a program_source_file; found %u",
                            count);
    if (is_own) {
        config->source = text_at(config->title, g_strdup(spec->text), spec->pool);
        return *spec->text ||
               snippet_fail(config->title, error, SPEC_ERROR_FILE, "%s is empty", spec->path);
    }
    if (!given && !named) {
        const Section *section = reader->programs->len ? reader->programs->pdata[0] : NULL;
        if (section && g_str_equal(section->title->text, section_names[SECTION_SOURCE]))
            config->source = section->body;
        return true;
    }
    g_autofree char *folder = g_path_get_dirname(spec->path);
    g_autofree char *path = given ? g_strdup(given) : g_build_filename(folder, named->text, NULL);
    if (has_extension(path, ".bin"))
        return true;
    config->source = read_source_file(spec, given ? config->title : named, path, error);
    return config->source;
}

/* Letters, digits and minus signs, with one _ for each run of anything else between them. */
static char *make_label(const Snippet *name)
{
    g_autofree char *ascii = g_str_to_ascii(name ? name->text : "", "C");
    g_auto(GStrv) words =
        split_words(g_strcanon(ascii, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", ' '));
    return *words ? g_strjoinv("_", words) : g_strdup("test");
}

/* `uses` counts the labels so far. No label has a dot, so the number cannot make a clash. */
static char *make_name(const Spec *spec, const PiglitTest *test, GHashTable *uses)
{
    if (!test->launches)
        return g_strdup(spec->name);
    char *label = make_label(test->name);
    unsigned use = GPOINTER_TO_UINT(g_hash_table_lookup(uses, label)) + 1;
    char *name = use == 1 ? g_strdup_printf("%s.%s", spec->name, label)
                          : g_strdup_printf("%s.%s.%u", spec->name, label, use);
    g_hash_table_insert(uses, label, GUINT_TO_POINTER(use));
    return name;
}

static void add_cases(const Reader *reader)
{
    Spec *spec = reader->spec;
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (reader->tests->len == 0)
        g_ptr_array_add(reader->tests, reader->config);
    static const char *const launch_tags[] = {"piglit", NULL};
    static const char *const build_tags[] = {"piglit", PIGLIT_BUILD_TAG, NULL};
    for (guint n = 0; n < reader->tests->len; n++) {
        PiglitTest *piglit = reader->tests->pdata[n];
        piglit->source = reader->config->source;
        g_autofree char *name = make_name(spec, piglit, uses);
        Case *test = spec_add_case(spec, name, piglit);
        test->about = piglit->name ? piglit->name->text : NULL;
        test->tags = piglit->launches ? launch_tags : build_tags;
    }
}

static bool load(Spec *spec, GError **error)
{
    const Snippet *configuration = find_configuration(spec, error);
    g_autoptr(GArray) sections =
        configuration ? sections_read(configuration, spec->pool, error) : NULL;
    if (!sections)
        return false;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    Reader reader = {spec, NULL, tests, programs};
    for (guint n = 0; n < sections->len; n++) {
        if (!read_section(&reader, &g_array_index(sections, Section, n), error))
            return false;
    }
    if (!reader.config)
        return snippet_fail(configuration, error, SPEC_ERROR_KEY, "there is no [config]");
    if (!read_program(&reader, error))
        return false;
    add_cases(&reader);
    const Snippet *source = reader.config->source;
    g_autofree char *both = g_strconcat(spec->text, source ? source->text : "", NULL);
    spec->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    return true;
}

static bool plan_case(Plan *plan, const Case *test, const Facts *facts,
                      G_GNUC_UNUSED bool regardless, GError **error)
{
    return piglit_plan(plan, test->data, facts, error);
}

const Loader piglit_loader = {piglit_has_suffix, is_test, load, plan_case};
