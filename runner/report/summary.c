/* The end of a run's output. */
#include "runner/report/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define REMARKS_SHOWN 12
#define PIPE_COLUMNS 120
#define HEADING_LINES 4 /* API, driver, version, suffix */
#define GAP 2

/* Results whose messages differ at most in their numbers. */
typedef struct {
    const Result *first;
    size_t count;
    json_t *devices; /* a set of ids */
} Remark;

static void remark_free(void *pointer)
{
    Remark *remark = pointer;
    json_decref(remark->devices);
    g_free(remark);
}

static int compare_remarks(const void *one, const void *other)
{
    size_t left = (*(Remark *const *)one)->count;
    size_t right = (*(Remark *const *)other)->count;
    return (left < right) - (left > right);
}

static GPtrArray *collect_remarks(const Results *results, Status status)
{
    GPtrArray *remarks = g_ptr_array_new_with_free_func(remark_free);
    g_autoptr(GHashTable) by_shape = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GRegex) number = g_regex_new("\\b\\d[\\d,]*\\b", 0, 0, NULL);
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        const char *message = result->message;
        if (result->status != status || !*message)
            continue;
        g_autofree char *shape = g_regex_replace_literal(number, message, -1, 0, "0", 0, NULL);
        Remark *remark = g_hash_table_lookup(by_shape, shape);
        if (!remark) {
            remark = g_new(Remark, 1);
            *remark = (Remark){.first = result, .devices = json_object()};
            g_ptr_array_add(remarks, remark);
            g_hash_table_insert(by_shape, g_steal_pointer(&shape), remark);
        }
        remark->count++;
        json_object_set_new(remark->devices, result->device, json_true());
    }
    g_ptr_array_sort(remarks, compare_remarks);
    return remarks;
}

static void print_remarks(const Results *results, Status status, const char *title)
{
    g_autoptr(GPtrArray) remarks = collect_remarks(results, status);
    if (remarks->len)
        printf("\n%s\n", title);
    for (unsigned n = 0; n < MIN(remarks->len, REMARKS_SHOWN); n++) {
        const Remark *remark = remarks->pdata[n];
        text_print(stdout, COLOUR_NONE, "  %s on %s: %s", remark->first->name,
                   remark->first->device, remark->first->message);
        if (remark->count > 1)
            printf(" (%zu like this", remark->count);
        if (json_object_size(remark->devices) > 1)
            printf(", on %zu devices", json_object_size(remark->devices));
        puts(remark->count > 1 ? ")" : "");
    }
    if (remarks->len > REMARKS_SHOWN)
        printf("  and %u rarer; --verbose prints every result\n", remarks->len - REMARKS_SHOWN);
}

static const struct {
    const char *mark;
    const char *meaning;
    Colour colour;
} kinds[] = {
    [RESULT_PASSED] = {"", "passed", COLOUR_GREEN},
    [RESULT_SKIPPED] = {"s", "skipped", COLOUR_NONE},
    [RESULT_KNOWN] = {"k", "known to fail", COLOUR_YELLOW},
    [RESULT_UNEXPECTED] = {"!", "unexpected", COLOUR_RED},
};

typedef struct {
    size_t counts[RESULT_KIND_COUNT];
} Cell;

typedef struct {
    unsigned columns;
    GPtrArray *areas;    /* the rows' names */
    GPtrArray *rows;     /* each an array of `columns` cells */
    GPtrArray *headings; /* for each column, its lines */
    GHashTable *by_area; /* the rows */
} Table;

static Cell *find_row(Table *table, const char *area)
{
    Cell *row = g_hash_table_lookup(table->by_area, area);
    if (!row) {
        char *name = g_strdup(area);
        row = g_new0(Cell, table->columns);
        g_ptr_array_add(table->areas, name);
        g_ptr_array_add(table->rows, row);
        g_hash_table_insert(table->by_area, name, row);
    }
    return row;
}

static void fill_table(Table *table, const Results *results)
{
    for (unsigned n = 0; n < table->columns; n++) {
        const char *id = results_device_at(results, n)->id;
        g_ptr_array_add(table->headings, g_strsplit(id, "-", HEADING_LINES));
    }
    Cell *totals = g_new0(Cell, table->columns);
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        g_autofree char *area = result_area(result);
        unsigned column = 0;
        g_ptr_array_find(results->devices, results_find_device(results, result->device), &column);
        find_row(table, area)[column].counts[result_kind(result)]++;
        totals[column].counts[result_kind(result)]++;
    }
    g_ptr_array_add(table->areas, g_strdup("(all)"));
    g_ptr_array_add(table->rows, totals);
}

static char *cell_text(const Cell *cell, Colour *colour)
{
    GString *text = g_string_new(NULL);
    *colour = COLOUR_NONE;
    for (ResultKind kind = 0; kind < RESULT_KIND_COUNT; kind++) {
        if (!cell->counts[kind])
            continue;
        g_string_append_printf(text, "%s%zu%s", text->len ? " " : "", cell->counts[kind],
                               kinds[kind].mark);
        if (kinds[kind].colour)
            *colour = kinds[kind].colour;
    }
    if (!text->len)
        g_string_append_c(text, '-');
    return g_string_free(text, false);
}

/* The row of totals is the widest. */
static int column_width(const Table *table, unsigned column)
{
    const Cell *totals = table->rows->pdata[table->rows->len - 1];
    Colour colour;
    g_autofree char *total = cell_text(&totals[column], &colour);
    size_t width = strlen(total);
    for (char **line = table->headings->pdata[column]; *line; line++)
        width = MAX(width, strlen(*line));
    return GAP + width;
}

static void print_columns(const Table *table, int margin, unsigned first, unsigned end)
{
    unsigned heading_lines = 0;
    for (unsigned column = first; column < end; column++)
        heading_lines = MAX(heading_lines, g_strv_length(table->headings->pdata[column]));
    putchar('\n');
    for (unsigned line = 0; line < heading_lines; line++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (unsigned column = first; column < end; column++) {
            GStrv heading = table->headings->pdata[column];
            g_string_append_printf(text, "%*s", column_width(table, column),
                                   line < g_strv_length(heading) ? heading[line] : "");
        }
        text_print(stdout, COLOUR_NONE, "%*s%s\n", margin, "", g_strchomp(text->str));
    }
    for (unsigned row = 0; row < table->rows->len; row++) {
        text_print(stdout, COLOUR_NONE, "%-*s", margin, (char *)table->areas->pdata[row]);
        for (unsigned column = first; column < end; column++) {
            Colour colour;
            g_autofree char *text = cell_text((Cell *)table->rows->pdata[row] + column, &colour);
            text_print(stdout, colour, "%*s", column_width(table, column), text);
        }
        putchar('\n');
    }
}

static int terminal_columns(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : PIPE_COLUMNS;
}

/* Devices that do not fit side by side go into a further table. */
static void print_table(const Table *table)
{
    int margin = 0;
    for (unsigned row = 0; row < table->areas->len; row++)
        margin = MAX(margin, (int)strlen(table->areas->pdata[row]));
    for (unsigned first = 0, end = 0; first < table->columns; first = end) {
        int width = margin + column_width(table, end++);
        while (end < table->columns && width + column_width(table, end) <= terminal_columns())
            width += column_width(table, end++);
        print_columns(table, margin, first, end);
    }
}

/* Doubles as the table's legend. */
static void print_totals(const Results *results)
{
    size_t counts[RESULT_KIND_COUNT] = {0};
    size_t unexpected[STATUS_COUNT] = {0};
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        counts[result_kind(result)]++;
        unexpected[result->status] += result_is_unexpected(result);
    }
    printf("\n%zu %s", counts[RESULT_PASSED], kinds[RESULT_PASSED].meaning);
    for (ResultKind kind = RESULT_SKIPPED; kind < RESULT_KIND_COUNT; kind++) {
        if (counts[kind]) {
            fputs(", ", stdout);
            text_print(stdout, kinds[kind].colour, "%zu %s (%s)", counts[kind], kinds[kind].meaning,
                       kinds[kind].mark);
        }
    }
    const char *separator = ":";
    for (Status status = 0; status < STATUS_COUNT; status++) {
        if (unexpected[status]) {
            printf("%s %zu %s", separator, unexpected[status], status_names[status]);
            separator = ",";
        }
    }
    putchar('\n');
}

/* Problems were printed as they arose, which may be far above. */
static void print_reminders(const Results *results)
{
    size_t grave = 0;
    for (unsigned n = 0; n < results->problems->len; n++)
        grave += ((Problem *)results->problems->pdata[n])->effect != EXIT_AS_EXPECTED;
    if (grave && results->results->len)
        text_print(stdout, COLOUR_RED, "%zu problem%s with specs or devices\n", grave,
                   plural(grave));
    g_autoptr(GPtrArray) shortfalls = results_shortfalls(results);
    for (size_t n = 0; n < shortfalls->len; n++)
        problem_print(shortfalls->pdata[n]);
}

void summary_print(const Results *results)
{
    if (results->results->len) {
        print_remarks(results, STATUS_PASS, "Passed with a note:");
        print_remarks(results, STATUS_SKIP, "Skipped:");
        g_autoptr(GPtrArray) areas = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GPtrArray) headings = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        g_autoptr(GHashTable) by_area = g_hash_table_new(g_str_hash, g_str_equal);
        Table table = {results->devices->len, areas, rows, headings, by_area};
        fill_table(&table, results);
        print_table(&table);
        print_totals(results);
    }
    print_reminders(results);
}
