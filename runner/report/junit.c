/* junit.xml: a test suite for each device, red just where the run is. */
#include "runner/report/reports.h"
#include "runner/report/text.h"

typedef enum {
    MARK_NONE,
    MARK_SKIPPED,
    MARK_FAILURE,
    MARK_ERROR,
    MARK_COUNT,
} Mark;

static const char *const mark_elements[MARK_COUNT] = {NULL, "skipped", "failure", "error"};

typedef struct {
    GString *body;
    size_t marks[MARK_COUNT];
    double seconds;
} Tally;

/* XML has no way to write most control characters, nor the last two of the basic plane. */
static void append_text(GString *xml, const char *text)
{
    g_autofree char *printable = text_neutralise(text);
    g_autofree char *escaped = g_markup_escape_text(printable, -1);
    for (const char *at = escaped; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(xml,
                                character == 0xfffe || character == 0xffff ? 0xfffd : character);
    }
}

static void append_attribute(GString *xml, const char *name, const char *value)
{
    g_string_append_printf(xml, " %s=\"", name);
    append_text(xml, value);
    g_string_append_c(xml, '"');
}

typedef struct {
    const char *suite;
    const char *name;
    double seconds;
    Mark mark;
    const char *type;
    const char *message;
    const char *story;
    const char *log;
} TestCase;

static void add_case(Tally *tally, const TestCase *test)
{
    GString *xml = tally->body;
    tally->marks[test->mark]++;
    tally->seconds += test->seconds;
    g_string_append(xml, "    <testcase");
    append_attribute(xml, "classname", test->suite);
    append_attribute(xml, "name", test->name);
    g_string_append_printf(xml, " time=\"%.3f\">", test->seconds);
    if (test->mark != MARK_NONE) {
        g_string_append_printf(xml, "<%s", mark_elements[test->mark]);
        if (test->mark != MARK_SKIPPED)
            append_attribute(xml, "type", test->type);
        append_attribute(xml, "message", test->message);
        g_string_append_c(xml, '>');
        append_text(xml, test->story);
        g_string_append_printf(xml, "</%s>", mark_elements[test->mark]);
    }
    if (*test->log && test->mark >= MARK_FAILURE) {
        g_string_append(xml, "<system-out>");
        append_text(xml, test->log);
        g_string_append(xml, "</system-out>");
    }
    g_string_append(xml, "</testcase>\n");
}

static Mark result_mark(const Result *result)
{
    if (result->status == STATUS_ERROR)
        return MARK_ERROR;
    if (result_is_unexpected(result))
        return MARK_FAILURE;
    return result->status == STATUS_PASS ? MARK_NONE : MARK_SKIPPED;
}

static char *result_message(const Result *result)
{
    const char *message = result->message;
    const char *listed = result->baseline == STATUS_NONE ? "" : status_names[result->baseline];
    if (result_is_known(result))
        return g_strdup_printf("known to %s: %s", status_names[result->status], message);
    if (result->status == STATUS_PASS)
        return g_strdup_printf("passes, but the baseline expects %s", listed);
    if (result->status == STATUS_SKIP && result_is_unexpected(result))
        return g_strdup_printf("skips, but the baseline expects %s: %s", listed, message);
    return g_strdup(message);
}

/* The message is repeated, since some viewers show only the element's text. */
static char *result_story(const Result *result, const char *message)
{
    g_autofree char *blame = result_blame_text(result);
    g_autofree char *frames = g_strjoinv("\n", result->backtrace);
    const struct {
        const char *label;
        const char *text;
    } parts[] = {{"blame: ", blame},
                 {"about: ", result->about},
                 {"", result->detail},
                 {"frames:\n", frames},
                 {"again: ", result->again}};
    GString *story = g_string_new(message);
    for (size_t n = 0; n < G_N_ELEMENTS(parts); n++) {
        g_autofree char *text = g_strchomp(g_strdup(parts[n].text));
        if (*text)
            g_string_append_printf(story, "\n%s%s", parts[n].label, text);
    }
    return g_string_free(story, false);
}

static void add_result(Tally *tally, const Result *result)
{
    Mark mark = result_mark(result);
    g_autofree char *message = result_message(result);
    g_autofree char *story = mark >= MARK_FAILURE ? result_story(result, message) : g_strdup("");
    add_case(tally, &(TestCase){result->device, result->name, result->seconds, mark,
                                status_names[result->status], message, story, result->log});
}

static void append_element(GString *xml, const char *element, const char *name, const Tally *tally,
                           const char *indent)
{
    const size_t *marks = tally->marks;
    g_string_append_printf(xml, "%s<%s", indent, element);
    append_attribute(xml, "name", name);
    g_string_append_printf(
        xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.3f\">\n",
        marks[MARK_NONE] + marks[MARK_SKIPPED] + marks[MARK_FAILURE] + marks[MARK_ERROR],
        marks[MARK_FAILURE], marks[MARK_ERROR], marks[MARK_SKIPPED], tally->seconds);
    g_string_append_len(xml, tally->body->str, (gssize)tally->body->len);
    g_string_append_printf(xml, "%s</%s>\n", indent, element);
}

static void add_suite(Tally *all, const char *name, const Tally *suite)
{
    append_element(all->body, "testsuite", name, suite, "  ");
    for (Mark mark = 0; mark < MARK_COUNT; mark++)
        all->marks[mark] += suite->marks[mark];
    all->seconds += suite->seconds;
}

static void add_device(Tally *all, const Results *results, const char *id)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Tally suite = {body};
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        if (g_str_equal(result->device, id))
            add_result(&suite, result);
    }
    add_suite(all, id, &suite);
}

/* Without these, a run that could not load its specs would look green. */
static void add_problems(Tally *all, const Results *results)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Tally suite = {body};
    g_autoptr(GPtrArray) problems = reports_problems(results);
    for (unsigned n = 0; n < problems->len; n++) {
        const Problem *problem = problems->pdata[n];
        if (problem->effect == EXIT_AS_EXPECTED)
            continue;
        const char *message = problem->message;
        g_autofree char *name = g_strdup_printf("problem %zu", suite.marks[MARK_ERROR] + 1);
        add_case(&suite, &(TestCase){"crosslane", name, 0, MARK_ERROR, problem_severity(problem),
                                     message, message, problem->log});
    }
    if (body->len)
        add_suite(all, "crosslane", &suite);
}

char *report_junit(const Results *results)
{
    g_autoptr(GString) body = g_string_new(NULL);
    Tally all = {body};
    for (unsigned n = 0; n < results->devices->len; n++)
        add_device(&all, results, results_device_at(results, n)->id);
    add_problems(&all, results);
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    append_element(xml, "testsuites", "crosslane", &all, "");
    return g_string_free(xml, false);
}
