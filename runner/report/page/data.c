/* The results as JSON, which data.js reads. */
#include "runner/report/comparison.h"
#include "runner/report/coverage.h"
#include "runner/report/page/html.h"
#include "runner/report/page/page.h"
#include "runner/result/match.h"

/* Of logs, sources and pictures together, which keeps the page quick however much has failed. */
#define EVIDENCE_BYTES (24 << 20)

/* Texts that are each stored once, since devices and cases share most of theirs. */
typedef struct {
    json_t *list;
    json_t *places;
    size_t bytes;
} Texts;

static void texts_clear(Texts *texts)
{
    json_decref(texts->list);
    json_decref(texts->places);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Texts, texts_clear)

/* The text's place in the list, or null if it does not fit in `room` bytes. */
static json_t *texts_add(Texts *texts, const char *text, size_t room)
{
    json_t *place = json_object_get(texts->places, text);
    if (place)
        return json_incref(place);
    if (texts->bytes + strlen(text) > room)
        return json_null();
    texts->bytes += strlen(text);
    place = json_integer((json_int_t)json_array_size(texts->list));
    json_array_append_new(texts->list, json_string(text));
    json_object_set(texts->places, text, place);
    return place;
}

/* As data.js numbers them: what matters most is 0. */
static int result_weight(const Result *result)
{
    return RESULT_UNEXPECTED - (int)result_kind(result);
}

static json_t *text_of(Texts *texts, const char *text)
{
    return texts_add(texts, text, G_MAXSIZE);
}

/*
 * A cell is [case, device, status, message, about, spec, weight, milliseconds, differs]. The last
 * is 1 for a failure that lies in another answer than other devices gave.
 */
static json_t *cell_new(Texts *texts, const Result *result)
{
    return json_pack("[o o o o o o i i i]", text_of(texts, result->name),
                     text_of(texts, result->device), text_of(texts, status_names[result->status]),
                     text_of(texts, result->message), text_of(texts, result->about),
                     text_of(texts, result->spec), result_weight(result),
                     (int)CLAMP(result->seconds * 1000 + 0.5, 0, G_MAXINT),
                     result->status == STATUS_FAIL && result_has_answer(result));
}

/* Each names its cells by their places. */
static json_t *groups_write(const Page *page)
{
    const GPtrArray *all = page->results->results;
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (unsigned n = 0; n < all->len; n++)
        g_hash_table_insert(places, all->pdata[n], GUINT_TO_POINTER(n));
    json_t *groups = json_array();
    for (unsigned n = 0; n < page->groups->len; n++) {
        const Group *group = page->groups->pdata[n];
        json_t *cells = json_array();
        for (unsigned k = 0; k < group->results->len; k++) {
            void *place = g_hash_table_lookup(places, group->results->pdata[k]);
            json_array_append_new(cells, json_integer(GPOINTER_TO_UINT(place)));
        }
        json_array_append_new(groups, json_pack("{ss so so}", "device", group->device->id, "title",
                                                json_text(group->title), "cells", cells));
    }
    return groups;
}

static json_t *coverages_write(const Results *results)
{
    json_t *coverages = json_array();
    for (unsigned n = 0; n < results->devices->len; n++) {
        g_autoptr(Coverage) coverage = coverage_new(results, results_device_at(results, n));
        json_array_append_new(coverages, coverage_write(coverage));
    }
    return coverages;
}

static json_t *runs_write(const Results *results)
{
    json_t *runs = json_array();
    for (unsigned n = 0; n < results->runs->len; n++) {
        const RunRecord *run = results->runs->pdata[n];
        json_array_append_new(runs, json_pack("{ss ss ss}", "started", run->started, "version",
                                              run->version, "command", run->command));
    }
    return runs;
}

void page_append_data(GString *html, const Page *page)
{
    const Results *results = page->results;
    g_auto(Texts) texts = {json_array(), json_object()};
    json_t *cells = json_array();
    for (unsigned n = 0; n < results->results->len; n++)
        json_array_append_new(cells, cell_new(&texts, results->results->pdata[n]));
    g_autofree char *comparison = comparison_within(results, false);
    g_autoptr(json_t) data = json_pack(
        "{so so so so so so sO so}", "runs", runs_write(results), "devices",
        device_records_write(results->devices), "problems", problems_write(page->problems),
        "groups", groups_write(page), "coverage", coverages_write(results), "comparison",
        json_text(comparison), "texts", texts.list, "cells", cells);
    html_append_json(html, data);
}

/* The page reads these as results.jsonl has them. The shortest and most telling get room first. */
static const char *const evidence_keys[] = {
    "blame",        "blame_reason", "unchecked", "baseline",  "baseline_line", "first_status",
    "retry_status", "runs",         "detail",    "backtrace", "again",         "outcomes",
    "pictures",     "spec_text",    "log",       "glsl",      "driver_source",
};

static void add_evidence(Texts *texts, json_t *fields, const json_t *record, const char *key)
{
    const json_t *value = json_object_get(record, key);
    if (!value)
        return;
    g_autofree char *dumped =
        json_is_string(value) ? NULL : json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *text = dumped ? dumped : json_string_value(value);
    json_object_set_new(fields, key, texts_add(texts, text, EVIDENCE_BYTES));
}

void page_append_evidence(GString *html, const Page *page)
{
    g_auto(Texts) texts = {json_array(), json_object()};
    const GPtrArray *all = page->results->results;
    json_t *cells = json_array();
    g_autoptr(json_t) records = json_array();
    g_autofree int *weights = g_new(int, all->len);
    for (unsigned n = 0; n < all->len; n++) {
        json_array_append_new(cells, json_object());
        json_array_append_new(records, result_write(all->pdata[n]));
        weights[n] = result_weight(all->pdata[n]);
    }
    for (int weight = 0; weight < RESULT_KIND_COUNT; weight++) {
        for (size_t key = 0; key < G_N_ELEMENTS(evidence_keys); key++) {
            for (unsigned n = 0; n < all->len; n++) {
                if (weights[n] == weight)
                    add_evidence(&texts, json_array_get(cells, n), json_array_get(records, n),
                                 evidence_keys[key]);
            }
        }
    }
    g_autoptr(json_t) evidence = json_pack("{sO so}", "texts", texts.list, "cells", cells);
    html_append_json(html, evidence);
}
