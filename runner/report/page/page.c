/* report.html: the template of that name, with each @@NAME@@ in it filled in. */
#include "runner/report/page/page.h"

#include "runner/report/reports.h"

#include "address.js.h"
#include "cases.css.h"
#include "comparison.js.h"
#include "copy.js.h"
#include "coverage.js.h"
#include "data.js.h"
#include "devices.js.h"
#include "dom.js.h"
#include "filters.js.h"
#include "keys.js.h"
#include "main.js.h"
#include "matrix.js.h"
#include "pictures.css.h"
#include "pictures.js.h"
#include "report.css.h"
#include "report.html.h"
#include "result.js.h"
#include "run.js.h"
#include "search.js.h"
#include "units.js.h"

static const char *const styles[] = {report_css, cases_css, pictures_css};

/* In the order in which they run. */
static const char *const scripts[] = {
    dom_js,      copy_js,   data_js,  address_js, search_js,   filters_js,    matrix_js, keys_js,
    pictures_js, result_js, units_js, devices_js, coverage_js, comparison_js, run_js,    main_js,
};

static void append_styles(GString *html, G_GNUC_UNUSED const Page *page)
{
    for (size_t n = 0; n < G_N_ELEMENTS(styles); n++)
        g_string_append(html, styles[n]);
}

static void append_scripts(GString *html, G_GNUC_UNUSED const Page *page)
{
    for (size_t n = 0; n < G_N_ELEMENTS(scripts); n++)
        g_string_append_printf(html, "<script>\n%s</script>\n", scripts[n]);
}

static const struct {
    const char *name;
    void (*append)(GString *html, const Page *page);
} inserts[] = {
    {"title", page_append_title},       {"styles", append_styles},
    {"verdict", page_append_verdict},   {"incomplete", page_append_incomplete},
    {"overview", page_append_overview}, {"data", page_append_data},
    {"evidence", page_append_evidence}, {"scripts", append_scripts},
};

static void append_piece(GString *html, const char *piece, const Page *page)
{
    for (size_t n = 0; n < G_N_ELEMENTS(inserts); n++) {
        if (g_str_equal(piece, inserts[n].name)) {
            inserts[n].append(html, page);
            return;
        }
    }
    g_string_append(html, piece);
}

char *report_page(const Results *results, const GPtrArray *groups)
{
    g_autoptr(GPtrArray) leftovers = leftovers_find(results);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    g_ptr_array_extend(all, (GPtrArray *)groups, NULL, NULL);
    g_ptr_array_extend(all, leftovers, NULL, NULL);
    g_autoptr(GPtrArray) problems = reports_problems(results);
    Page page = {results, all, problems};

    GString *html = g_string_new(NULL);
    g_auto(GStrv) pieces = g_strsplit(report_html, "@@", -1);
    for (char **piece = pieces; *piece; piece++)
        append_piece(html, *piece, &page);
    return g_string_free(html, false);
}
