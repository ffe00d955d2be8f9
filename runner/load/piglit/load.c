/* One file to its program and its named cases. */
#include <string.h>

#include "runner/load/piglit/piglit.h"
#include "runner/load/piglit/settings.h"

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
} Loader;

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
        const char *inside = start + strlen(COMMENT_START);
        if (memmem(inside, text + size - inside, signs[n], strlen(signs[n])))
            return inside;
    }
    return NULL;
}

bool piglit_is_test(const char *path)
{
    if (!is_source(path) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return piglit_has_suffix(path);
    /* What cannot be read is loaded, so that the cause is reported. */
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    size_t size = file ? MIN(g_mapped_file_get_length(file), MAX_TEXT_BYTES) : 0;
    return !file || (size && find_comment(g_mapped_file_get_contents(file), size));
}

/* A source without a comment has an empty configuration, and so is only built. */
static const Node *find_configuration(const Spec *spec, GError **error)
{
    Node place = *spec->document;
    if (!is_source(spec->path))
        return text_at(&place, g_strdup(spec->text), spec->pool);
    const char *start = find_comment(spec->text, strlen(spec->text));
    if (!start)
        return text_at(&place, g_strdup("[config]"), spec->pool);
    place.line += count_character(spec->text, start - spec->text, '\n');
    const char *end = strstr(start, COMMENT_END);
    if (end)
        return text_at(&place, g_strndup(start, end - start), spec->pool);
    node_fail(&place, error, SPEC_ERROR_SYNTAX, "this configuration has no closing " COMMENT_END);
    return NULL;
}

static bool read_section(Loader *loader, const Section *section, GError **error)
{
    Pool *pool = loader->spec->pool;
    unsigned kind = 0;
    if (!g_strv_contains(section_names, section->title->text))
        return node_fail_unknown(section->title, error, SPEC_ERROR_KEY, "section", section_names);
    node_choose(section->title, section_names, &kind, NULL);
    if (section->body) {
        g_ptr_array_add(loader->programs, (Section *)section);
        return true;
    }
    if ((kind == SECTION_CONFIG) != !loader->config)
        return node_fail(section->title, error, SPEC_ERROR_KEY,
                         "there must be one [config], before any [test]");
    if (kind == SECTION_CONFIG)
        return (loader->config = settings_read_config(section, pool, error));
    PiglitTest *test = settings_read_test(section, loader->config, pool, error);
    g_ptr_array_add(loader->tests, test);
    return test;
}

static const Node *read_source_file(Spec *spec, const Node *place, const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    char *text = read_text_file(path, &cause);
    const Node *source = text ? text_at(place, text, spec->pool) : NULL;
    if (source && *source->text)
        return source;
    if (cause)
        node_fail(place, error, cause->code, "%s", cause->message);
    else
        node_fail(place, error, SPEC_ERROR_FILE, "%s is empty", path);
    return NULL;
}

static bool read_program(Loader *loader, GError **error)
{
    Spec *spec = loader->spec;
    PiglitTest *config = loader->config;
    const Node *named = config->program_source_file;
    const char *given = is_source(spec->path) ? spec->path : g_getenv(PIGLIT_SOURCE_VARIABLE);
    unsigned count = loader->programs->len + (given || named) + !!config->program_binary_file;
    if (count != 1)
        return node_fail(config->title, error, SPEC_ERROR_KEY,
                         "there must be one program, such as a program_source_file; found %u",
                         count);
    if (!given && !named) {
        const Section *section = loader->programs->len ? loader->programs->pdata[0] : NULL;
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
static char *make_label(const Node *name)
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

static void add_cases(const Loader *loader)
{
    Spec *spec = loader->spec;
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (loader->tests->len == 0)
        g_ptr_array_add(loader->tests, loader->config);
    static const char *const launch_tags[] = {"piglit", NULL};
    static const char *const build_tags[] = {"piglit", PIGLIT_BUILD_TAG, NULL};
    for (guint n = 0; n < loader->tests->len; n++) {
        PiglitTest *piglit = loader->tests->pdata[n];
        piglit->source = loader->config->source;
        Case *test = g_new(Case, 1);
        *test = (Case){
            .spec = spec,
            .name = pool_own(spec->pool, make_name(spec, piglit, uses)),
            .index = n,
            .about = piglit->name ? piglit->name->text : NULL,
            .tags = piglit->launches ? launch_tags : build_tags,
            .piglit = piglit,
        };
        g_ptr_array_add(spec->cases, test);
    }
}

bool piglit_load(Spec *spec, GError **error)
{
    spec->document =
        pool_own(spec->pool, g_memdup2(&(Node){NODE_MAP, spec->path, 1}, sizeof(Node)));
    const Node *configuration = find_configuration(spec, error);
    g_autoptr(GArray) sections =
        configuration ? sections_read(configuration, spec->pool, error) : NULL;
    if (!sections)
        return false;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    Loader loader = {spec, NULL, tests, programs};
    for (guint n = 0; n < sections->len; n++) {
        if (!read_section(&loader, &g_array_index(sections, Section, n), error))
            return false;
    }
    if (!loader.config)
        return node_fail(configuration, error, SPEC_ERROR_KEY, "there is no [config]");
    if (!read_program(&loader, error))
        return false;
    add_cases(&loader);
    const Node *source = loader.config->source;
    g_autofree char *both = g_strconcat(spec->text, source ? source->text : "", NULL);
    spec->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    return true;
}
