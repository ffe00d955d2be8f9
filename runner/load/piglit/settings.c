#include "runner/load/piglit/settings.h"

#include <regex.h>
#include <string.h>

/* POSIX, not GLib's Perl syntax, in which such a pattern as gfx[\d]* means something else. */
#define REGEX_FLAGS (REG_EXTENDED | REG_NEWLINE | REG_NOSUB)

enum {
    MAX_REGEX_SIZE = 2048
};

typedef bool ValueReader(const Snippet *value, void *field, GError **error);

static bool read_text(const Snippet *value, void *field, GError **error G_GNUC_UNUSED)
{
    *(const Snippet **)field = value;
    return true;
}

static bool is_null(const Snippet *value)
{
    return g_ascii_strcasecmp(value->text, "null") == 0;
}

static bool read_text_or_null(const Snippet *value, void *field, GError **error)
{
    return read_text(is_null(value) ? NULL : value, field, error);
}

static bool read_flag(const Snippet *value, void *field, GError **error)
{
    unsigned choice = 0;
    bool chosen =
        snippet_choose(value, (const char *[]){"false", "true", "0", "1", NULL}, &choice, error);
    *(bool *)field = choice % 2;
    return chosen;
}

static bool read_dimensions(const Snippet *value, void *field, GError **error)
{
    unsigned choice = 0;
    bool chosen = snippet_choose(value, (const char *[]){"1", "2", "3", NULL}, &choice, error);
    *(unsigned *)field = choice + 1;
    return chosen;
}

static bool read_version(const Snippet *value, void *field, GError **error)
{
    uint64_t digits;
    if (!read_unsigned(value, value->text, 999, &digits, error))
        return false;
    *(unsigned *)field = (unsigned)(digits / 10 * 100 + digits % 10);
    return true;
}

static bool read_sizes(const Snippet *value, void *field, GError **error)
{
    Sizes *sizes = field;
    g_auto(GStrv) words = split_words(value->text);
    if (g_strv_length(words) != 3)
        return snippet_fail(value, error, SPEC_ERROR_VALUE,
                            "expected three numbers, padded with 0, found %u",
                            g_strv_length(words));
    sizes->given = true;
    for (int axis = 0; axis < 3; axis++) {
        if (!read_unsigned(value, words[axis], SIZE_MAX, &sizes->axes[axis], error))
            return false;
    }
    return true;
}

static bool read_sizes_or_null(const Snippet *value, void *field, GError **error)
{
    *(Sizes *)field = (Sizes){0};
    return is_null(value) || read_sizes(value, field, error);
}

/* At most how long a pattern is once regcomp has written out what + and {m,n} repeat. */
static double regex_size(const char *pattern)
{
    double size = 0;
    for (const char *at = pattern; *at; at++) {
        size += 1;
        if (*at == '+' && at > pattern && strchr(")*+?}", at[-1]))
            size *= 2;
        if (*at != '{')
            continue;
        char *end;
        double least = (double)g_ascii_strtoull(at + 1, &end, 10);
        size *= 1 + MAX(least, *end == ',' ? (double)g_ascii_strtoull(end + 1, NULL, 10) : 0);
    }
    return size;
}

static bool read_regex(const Snippet *value, void *field, GError **error)
{
    if (regex_size(value->text) > MAX_REGEX_SIZE)
        return snippet_fail(
            value, error, SPEC_ERROR_LIMIT,
            "the pattern is too large: over %d characters, with its repeats written "
            "out; use * in place of counts",
            MAX_REGEX_SIZE);
    regex_t regex;
    int status = regcomp(&regex, value->text, REGEX_FLAGS);
    if (status != 0) {
        char cause[128];
        regerror(status, &regex, cause, sizeof cause);
        return snippet_fail(value, error, SPEC_ERROR_VALUE, "not a regular expression: %s", cause);
    }
    regfree(&regex);
    return read_text(value, field, error);
}

bool settings_regex_matches(const Snippet *pattern, const char *text)
{
    regex_t regex;
    if (regcomp(&regex, pattern->text, REGEX_FLAGS) != 0)
        return false;
    bool matches = regexec(&regex, text, 0, NULL, 0) == 0;
    regfree(&regex);
    return matches;
}

enum {
    IN_CONFIG = 1 << 0,
    IN_TEST = 1 << 1,
    IN_BOTH = IN_CONFIG | IN_TEST,
};

#define FIELD(name) #name, offsetof(PiglitTest, name)

typedef struct {
    const char *name;
    size_t offset;
    unsigned sections;
    ValueReader *read; /* NULL for an argument */
} Key;

static const Key keys[] = {
    {FIELD(name), IN_BOTH, read_text},
    {FIELD(kernel_name), IN_BOTH, read_text_or_null},
    {FIELD(dimensions), IN_BOTH, read_dimensions},
    {FIELD(global_size), IN_BOTH, read_sizes},
    {FIELD(local_size), IN_BOTH, read_sizes_or_null},
    {FIELD(global_offset), IN_BOTH, read_sizes_or_null},
    {FIELD(expect_test_fail), IN_BOTH, read_flag},
    {FIELD(clc_version_min), IN_CONFIG, read_version},
    {FIELD(clc_version_max), IN_CONFIG, read_version},
    {FIELD(platform_regex), IN_CONFIG, read_regex},
    {FIELD(device_regex), IN_CONFIG, read_regex},
    {FIELD(require_platform_extensions), IN_CONFIG, read_text},
    {FIELD(require_device_extensions), IN_CONFIG, read_text},
    {FIELD(require_device_features), IN_CONFIG, read_text},
    {FIELD(program_source_file), IN_CONFIG, read_text},
    {FIELD(program_binary_file), IN_CONFIG, read_text},
    {FIELD(build_options), IN_CONFIG, read_text},
    {FIELD(expect_build_fail), IN_CONFIG, read_flag},
    {FIELD(need_image_support), IN_CONFIG, read_flag},
    {"arg_in", .sections = IN_TEST},
    {"arg_out", .sections = IN_TEST},
};

static const Key *find_key(const Snippet *name, unsigned section, GError **error)
{
    const char *known[G_N_ELEMENTS(keys) + 1] = {0};
    for (size_t n = 0, count = 0; n < G_N_ELEMENTS(keys); n++) {
        bool belongs = keys[n].sections & section;
        if (belongs)
            known[count++] = keys[n].name;
        if (!g_str_equal(keys[n].name, name->text))
            continue;
        if (!belongs)
            snippet_fail(name, error, SPEC_ERROR_KEY, "\"%s\" belongs in %s", name->text,
                         section == IN_TEST ? "[config]" : "a [test]");
        return belongs ? &keys[n] : NULL;
    }
    snippet_fail_unknown(name, error, SPEC_ERROR_KEY, "key", known);
    return NULL;
}

static bool check_both_ways(const Binding *binding, const Snippet *place, GError **error)
{
    const PiglitArgument *input = binding->input;
    const PiglitArgument *output = binding->output;
    if (input->form != FORM_BUFFER || output->form != FORM_BUFFER || input->is_null)
        return snippet_fail(
            place, error, SPEC_ERROR_VALUE,
            "argument %u goes both in and out, which only a buffer with contents can",
            input->index);
    return argument_bytes(input) == argument_bytes(output) ||
           snippet_fail(place, error, SPEC_ERROR_VALUE,
                        "argument %u has %zu bytes going in, but %zu coming out", input->index,
                        argument_bytes(input), argument_bytes(output));
}

static bool add_argument(GArray *bindings, const Entry *entry, Pool *pool, GError **error)
{
    bool is_output = g_str_equal(entry->key->text, "arg_out");
    const PiglitArgument *argument = argument_read(entry->value, is_output, pool, error);
    if (!argument)
        return false;
    g_array_set_size(bindings, MAX(bindings->len, argument->index + 1));
    Binding *binding = &g_array_index(bindings, Binding, argument->index);
    const PiglitArgument **side = is_output ? &binding->output : &binding->input;
    if (*side)
        return snippet_fail(entry->key, error, SPEC_ERROR_KEY, "%s %u is already given on line %u",
                            entry->key->text, argument->index, (*side)->source->line);
    *side = argument;
    return !binding->input || !binding->output || check_both_ways(binding, entry->key, error);
}

/* Where a key is repeated, the last one holds. */
static PiglitTest *read_entries(const Section *section, PiglitTest start, Pool *pool,
                                GError **error)
{
    PiglitTest *test = pool_own(pool, g_memdup2(&start, sizeof start));
    g_autoptr(GArray) bindings = g_array_new(false, true, sizeof(Binding));
    test->title = section->title;
    for (guint n = 0; n < section->entries->len; n++) {
        const Entry *entry = &g_array_index(section->entries, Entry, n);
        const Key *key = find_key(entry->key, test->launches ? IN_TEST : IN_CONFIG, error);
        if (!key || !(key->read ? key->read(entry->value, (char *)test + key->offset, error)
                                : add_argument(bindings, entry, pool, error)))
            return NULL;
    }
    test->binding_count = bindings->len;
    test->bindings = pool_own(pool, g_array_steal(bindings, NULL));
    return test;
}

PiglitTest *settings_read_config(const Section *section, Pool *pool, GError **error)
{
    Sizes one = {true, {1, 1, 1}};
    PiglitTest defaults = {.dimensions = 1, .global_size = one, .local_size = one};
    PiglitTest *config = read_entries(section, defaults, pool, error);
    const char *conflict = NULL;
    if (config && config->clc_version_max && config->clc_version_max < config->clc_version_min)
        conflict = "clc_version_max is below clc_version_min";
    /* A kernel that is missing must not count as the failure that was expected. */
    if (config && config->expect_build_fail && config->kernel_name)
        conflict = "expect_build_fail takes no kernel_name";
    if (conflict)
        snippet_fail(section->title, error, SPEC_ERROR_VALUE, "%s", conflict);
    return conflict ? NULL : config;
}

static bool check_test(const PiglitTest *test, GError **error)
{
    if (test->expect_build_fail)
        return snippet_fail(test->title, error, SPEC_ERROR_KEY,
                            "expect_build_fail takes no [test]");
    if (!test->kernel_name)
        return snippet_fail(test->title, error, SPEC_ERROR_KEY,
                            "neither this test nor [config] has a kernel_name");
    for (unsigned n = 0; n < test->binding_count; n++) {
        if (!test->bindings[n].input && !test->bindings[n].output)
            return snippet_fail(test->title, error, SPEC_ERROR_KEY,
                                "this test gives no argument %u", n);
    }
    return true;
}

PiglitTest *settings_read_test(const Section *section, const PiglitTest *config, Pool *pool,
                               GError **error)
{
    PiglitTest start = *config;
    start.name = NULL;
    start.launches = true;
    PiglitTest *test = read_entries(section, start, pool, error);
    return test && check_test(test, error) ? test : NULL;
}
