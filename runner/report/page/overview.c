/* The verdict, problems, totals and groups. Their links are addresses that address.js reads. */
#include "runner/report/page/html.h"
#include "runner/report/page/page.h"
#include "runner/report/text.h"

#define CASES_LISTED 20
#define PROBLEMS_LISTED 20

/* Each is a class of report.css, and a value of the filter "show". */
static const char *const kind_names[RESULT_KIND_COUNT] = {
    [RESULT_PASSED] = "passed",
    [RESULT_SKIPPED] = "skipped",
    [RESULT_KNOWN] = "known",
    [RESULT_UNEXPECTED] = "unexpected",
};

typedef struct {
    size_t results[RESULT_KIND_COUNT];
    size_t groups[RESULT_KIND_COUNT];
} Totals;

static ResultKind group_kind(const Group *group)
{
    return group->is_known ? RESULT_KNOWN : RESULT_UNEXPECTED;
}

/* Of one device, or with NULL of all. */
static Totals count_totals(const Page *page, const DeviceRecord *device)
{
    Totals totals = {0};
    for (unsigned n = 0; n < page->results->results->len; n++) {
        const Result *result = page->results->results->pdata[n];
        totals.results[result_kind(result)] += !device || g_str_equal(result->device, device->id);
    }
    for (unsigned n = 0; n < page->groups->len; n++) {
        const Group *group = page->groups->pdata[n];
        totals.groups[group_kind(group)] += !device || group->device == device;
    }
    return totals;
}

/* The results are sorted by case. */
static size_t count_cases(const Results *results)
{
    Result **all = (Result **)results->results->pdata;
    size_t cases = 0;
    for (unsigned n = 0; n < results->results->len; n++)
        cases += n == 0 || !g_str_equal(all[n]->name, all[n - 1]->name);
    return cases;
}

static const struct {
    const char *word; /* NULL where the count of unexpected results says it all */
    ResultKind colour;
} verdicts[] = {
    [EXIT_AS_EXPECTED] = {"As expected", RESULT_PASSED},
    [EXIT_UNEXPECTED] = {NULL, RESULT_UNEXPECTED},
    [EXIT_ERROR] = {"Error", RESULT_UNEXPECTED},
    [EXIT_UNTESTED] = {"Not all tested", RESULT_KNOWN},
};

void page_append_title(GString *html, const Page *page)
{
    const Results *results = page->results;
    const char *word =
        results->missing_shards->len ? "Incomplete" : verdicts[results_verdict(results)].word;
    Totals totals = count_totals(page, NULL);
    size_t unexpected = totals.results[RESULT_UNEXPECTED];
    size_t groups = totals.groups[RESULT_UNEXPECTED];
    if (word)
        html_append(html, "%s%s", word, unexpected ? ": " : "");
    if (unexpected)
        html_append(html, "%zu unexpected in %zu group%s", unexpected, groups, plural(groups));
}

void page_append_verdict(GString *html, const Page *page)
{
    html_append(html, "<strong id=\"verdict\" class=\"badge %s\">",
                kind_names[verdicts[results_verdict(page->results)].colour]);
    page_append_title(html, page);
    size_t cases = count_cases(page->results);
    size_t devices = page->results->devices->len;
    html_append(html, "</strong> <span id=\"extent\">%zu case%s on %zu device%s</span>", cases,
                plural(cases), devices, plural(devices));
}

void page_append_incomplete(GString *html, const Page *page)
{
    const GPtrArray *missing = page->results->missing_shards;
    if (!missing->len)
        return;
    html_append(html,
                "<p id=\"incomplete\" class=\"known\"><b>These results are incomplete:</b> %s",
                ((const Problem *)missing->pdata[0])->message);
    if (missing->len > 1)
        html_append(html, ", and <a href=\"#run\">%zu more</a>", (size_t)missing->len - 1);
    html_append(html, ".</p>");
}

static void append_problems(GString *html, const GPtrArray *problems)
{
    if (!problems->len)
        return;
    html_append(html, "<h2>Problems</h2>\n<ul id=\"problems\">\n");
    for (unsigned n = 0; n < MIN(problems->len, PROBLEMS_LISTED); n++) {
        const Problem *problem = problems->pdata[n];
        html_append(html, "<li><a class=\"badge %s\" href=\"#run\">%s</a> %s</li>\n",
                    kind_names[problem->effect == EXIT_ERROR ? RESULT_UNEXPECTED : RESULT_KNOWN],
                    problem_severity(problem), problem->message);
    }
    if (problems->len > PROBLEMS_LISTED) {
        html_append(html, "<li>and <a href=\"#run\">%zu more</a></li>\n",
                    (size_t)problems->len - PROBLEMS_LISTED);
    }
    html_append(html, "</ul>\n");
}

static void append_device_totals(GString *html, const Page *page, const DeviceRecord *device)
{
    Totals totals = count_totals(page, device);
    g_autofree char *id = g_uri_escape_string(device->id, NULL, false);
    html_append(html, "<tr><th><a href=\"#cases?device=%s\">%s</a> <small>%s</small></th>", id,
                device->id, device->name);
    for (int kind = RESULT_KIND_COUNT - 1; kind >= 0; kind--) {
        if (!totals.results[kind]) {
            html_append(html, "<td class=\"faint\">0</td>");
            continue;
        }
        html_append(html,
                    "<td><a class=\"badge %s\" href=\"#cases?show=%s&amp;device=%s\">%zu</a></td>",
                    kind_names[kind], kind_names[kind], id, totals.results[kind]);
    }
    html_append(html, "</tr>\n");
}

static void append_totals(GString *html, const Page *page)
{
    html_append(html, "<table id=\"totals\">\n<thead><tr><th>device</th>");
    for (int kind = RESULT_KIND_COUNT - 1; kind >= 0; kind--)
        html_append(html, "<th>%s</th>", kind_names[kind]);
    html_append(html, "</tr></thead>\n");
    for (unsigned n = 0; n < page->results->devices->len; n++)
        append_device_totals(html, page, results_device_at(page->results, n));
    html_append(html, "</table>\n");
}

/* It opens the result, beside the rest of its group. */
static void append_link(GString *html, const Result *result, unsigned group, const char *text)
{
    g_autofree char *name = g_uri_escape_string(result->name, NULL, false);
    g_autofree char *device = g_uri_escape_string(result->device, NULL, false);
    g_autofree char *address = g_strdup_printf("#%s@%s?group=%u", name, device, group);
    html_append(html, "<a href=\"%s\">%s</a>", address, text);
}

static void append_members(GString *html, const Group *group, unsigned number)
{
    const GPtrArray *members = group->results;
    html_append(html, "<ul>\n");
    for (unsigned n = 0; n < MIN(members->len, CASES_LISTED); n++) {
        const Result *result = members->pdata[n];
        html_append(html, "<li>");
        append_link(html, result, number, result->name);
        html_append(html, " %s</li>\n", result->message);
    }
    if (members->len > CASES_LISTED)
        html_append(html, "<li>and %zu more</li>\n", (size_t)members->len - CASES_LISTED);
    html_append(html, "</ul>");
}

static void append_group(GString *html, const Group *group, unsigned number)
{
    size_t size = group->results->len;
    html_append(html, "<li class=\"group\"><span class=\"badge %s\">%zu</span> ",
                kind_names[group_kind(group)], size);
    append_link(html, group->smallest, number, group->title);
    html_append(html, "\n<details><summary>%s", group->smallest->name);
    if (size > 1)
        html_append(html, " and %zu more", size - 1);
    html_append(html, "</summary>");
    append_members(html, group, number);
    html_append(html, "</details></li>\n");
}

/* Known failures are folded away while there are unexpected results to look at. */
static void append_groups(GString *html, const Page *page, const DeviceRecord *device,
                          ResultKind kind, bool is_open)
{
    Totals totals = count_totals(page, device);
    if (!totals.groups[kind])
        return;
    html_append(
        html,
        "<details class=\"groups\"%s><summary><b>%s</b>: %zu %s in %zu group%s</summary><ul>\n",
        is_open ? " open" : "", device->id, totals.results[kind], kind_names[kind],
        totals.groups[kind], plural(totals.groups[kind]));
    for (unsigned n = 0; n < page->groups->len; n++) {
        const Group *group = page->groups->pdata[n];
        if (group->device == device && group_kind(group) == kind)
            append_group(html, group, n + 1);
    }
    html_append(html, "</ul></details>\n");
}

void page_append_overview(GString *html, const Page *page)
{
    const Results *results = page->results;
    append_totals(html, page);
    append_problems(html, page->problems);
    bool has_news = count_totals(page, NULL).results[RESULT_UNEXPECTED] > 0;
    for (ResultKind kind = RESULT_UNEXPECTED; kind >= RESULT_KNOWN; kind--) {
        for (unsigned n = 0; n < results->devices->len; n++) {
            append_groups(html, page, results_device_at(results, n), kind,
                          kind == RESULT_UNEXPECTED || !has_news);
        }
    }
}
