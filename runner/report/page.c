/* report.html: the files of page/, with the results as JSON that they draw from. */
#include "runner/report/comparison.h"
#include "runner/report/reports.h"

#include "details.js.h"
#include "dom.js.h"
#include "matrix.js.h"
#include "pictures.js.h"
#include "report.css.h"
#include "report.html.h"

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

/* As matrix.js numbers them: what matters most is 0. */
static int result_weight(const Result *result)
{
    return RESULT_UNEXPECTED - (int)result_kind(result);
}

static json_t *text_of(Texts *texts, const char *text)
{
    return texts_add(texts, text, G_MAXSIZE);
}

/* A cell is [case, device, status, weight, message, about, spec, milliseconds]. */
static json_t *cell_new(Texts *texts, const Result *result)
{
    return json_pack("[o o o i o o o i]", text_of(texts, result->name),
                     text_of(texts, result->device), text_of(texts, status_names[result->status]),
                     result_weight(result), text_of(texts, result->message),
                     text_of(texts, result->about), text_of(texts, result->spec),
                     (int)CLAMP(result->seconds * 1000 + 0.5, 0, G_MAXINT));
}

/* What is read as the page opens. */
static json_t *overview_new(const Results *results)
{
    g_auto(Texts) texts = {json_array(), json_object()};
    json_t *cells = json_array();
    for (unsigned n = 0; n < results->results->len; n++)
        json_array_append_new(cells, cell_new(&texts, results->results->pdata[n]));
    json_t *runs = json_array();
    for (unsigned n = 0; n < results->runs->len; n++) {
        const RunRecord *run = results->runs->pdata[n];
        json_array_append_new(runs, json_pack("{ss ss ss}", "started", run->started, "version",
                                              run->version, "command", run->command));
    }
    g_autoptr(GPtrArray) problems = reports_problems(results);
    g_autofree char *comparison = comparison_within(results, false);
    return json_pack("{so so so si so sO so}", "runs", runs, "devices",
                     device_records_write(results->devices), "problems", problems_write(problems),
                     "verdict", results_verdict(results), "comparison", json_text(comparison),
                     "texts", texts.list, "cells", cells);
}

/* The page reads these as results.jsonl has them. The shortest and most telling get room first. */
static const char *const evidence_keys[] = {
    "blame",        "blame_reason", "unchecked", "baseline", "baseline_line",
    "first_status", "retry_status", "runs",      "detail",   "again",
    "pictures",     "spec_text",    "log",       "glsl",     "driver_source",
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

/* What is read when a cell is first opened: for each, its further fields. */
static json_t *evidence_new(const Results *results)
{
    g_auto(Texts) texts = {json_array(), json_object()};
    const GPtrArray *all = results->results;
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
    return json_pack("{sO so}", "texts", texts.list, "cells", cells);
}

/* With no "<" left, nothing in the data can end its script element or open a comment. */
static int append_inert(const char *json, size_t size, void *page)
{
    for (size_t n = 0; n < size; n++) {
        if (json[n] == '<')
            g_string_append(page, "\\u003c");
        else
            g_string_append_c(page, json[n]);
    }
    return 0;
}

static const struct {
    const char *name;
    const char *file;
    json_t *(*make)(const Results *results);
} inserts[] = {
    {"report.css", report_css},         {"dom.js", dom_js},
    {"pictures.js", pictures_js},       {"details.js", details_js},
    {"matrix.js", matrix_js},           {"overview", .make = overview_new},
    {"evidence", .make = evidence_new},
};

static void append_piece(GString *page, const char *piece, const Results *results)
{
    for (size_t n = 0; n < G_N_ELEMENTS(inserts); n++) {
        if (!g_str_equal(piece, inserts[n].name))
            continue;
        if (inserts[n].make) {
            g_autoptr(json_t) data = inserts[n].make(results);
            json_dump_callback(data, append_inert, page, JSON_COMPACT);
            return;
        }
        piece = inserts[n].file;
    }
    g_string_append(page, piece);
}

char *report_page(const Results *results)
{
    GString *page = g_string_new(NULL);
    g_auto(GStrv) pieces = g_strsplit(report_html, "@@", -1);
    for (char **piece = pieces; *piece; piece++)
        append_piece(page, *piece, results);
    return g_string_free(page, false);
}
