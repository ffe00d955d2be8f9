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

/* In the order in which they get room: the shortest and most telling first. */
static const char *const evidence_keys[] = {
    "baseline", "baseline_line", "first_status", "retry_status", "runs", "detail",
    "again",    "pictures",      "spec_text",    "log",          "glsl", "driver_source",
};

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
static int result_weight(const json_t *result)
{
    return RESULT_UNEXPECTED - (int)result_kind(result);
}

static json_t *text_of(Texts *texts, const json_t *result, const char *key)
{
    return texts_add(texts, record_text(result, key), G_MAXSIZE);
}

/* A cell is [case, device, status, weight, message, about, spec, milliseconds]. */
static json_t *cell_new(Texts *texts, const json_t *result)
{
    double seconds = json_number_value(json_object_get(result, "seconds"));
    return json_pack("[o o o i o o o i]", text_of(texts, result, "case"),
                     text_of(texts, result, "device"), text_of(texts, result, "status"),
                     result_weight(result), text_of(texts, result, "message"),
                     text_of(texts, result, "about"), text_of(texts, result, "spec"),
                     (int)CLAMP(seconds * 1000 + 0.5, 0, G_MAXINT));
}

static json_t *array_of(const GPtrArray *records)
{
    json_t *array = json_array();
    for (unsigned n = 0; n < records->len; n++)
        json_array_append(array, records->pdata[n]);
    return array;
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
        const json_t *run = results->runs->pdata[n];
        json_array_append_new(runs, json_pack("{ss ss ss}", "started", record_text(run, "started"),
                                              "version", record_text(run, "version"), "command",
                                              record_text(run, "command")));
    }
    g_autofree char *comparison = comparison_within(results, false);
    return json_pack("{so so so si so sO so}", "runs", runs, "devices", array_of(results->devices),
                     "problems", reports_problems(results), "verdict", results_verdict(results),
                     "comparison", json_text(comparison), "texts", texts.list, "cells", cells);
}

static void add_evidence(Texts *texts, json_t *fields, const json_t *result, const char *key)
{
    const json_t *value = json_object_get(result, key);
    if (!value)
        return;
    g_autofree char *dumped =
        json_is_string(value) ? NULL : json_dumps(value, JSON_COMPACT | JSON_ENCODE_ANY);
    const char *text = dumped ? dumped : record_text(result, key);
    json_object_set_new(fields, key, texts_add(texts, text, EVIDENCE_BYTES));
}

/* What is read when a cell is first opened: for each, its further fields. */
static json_t *evidence_new(const Results *results)
{
    g_auto(Texts) texts = {json_array(), json_object()};
    const GPtrArray *all = results->results;
    json_t *cells = json_array();
    g_autofree int *weights = g_new(int, all->len);
    for (unsigned n = 0; n < all->len; n++) {
        json_array_append_new(cells, json_object());
        weights[n] = result_weight(all->pdata[n]);
    }
    for (int weight = 0; weight < RESULT_KIND_COUNT; weight++) {
        for (size_t key = 0; key < G_N_ELEMENTS(evidence_keys); key++) {
            for (unsigned n = 0; n < all->len; n++) {
                if (weights[n] == weight)
                    add_evidence(&texts, json_array_get(cells, n), all->pdata[n],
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
