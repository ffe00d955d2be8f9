/* Results and progress, as they come. */
#include "runner/report/terminal.h"

#define REDRAW_US (100 * G_TIME_SPAN_MILLISECOND)
#define PIPE_LINE_US (30 * G_TIME_SPAN_SECOND)
#define PIPE_STEPS 10

static void print_headline(const json_t *result)
{
    Status status = result_status(result);
    bool unexpected = result_is_unexpected(result);
    g_autofree char *word = g_ascii_strup(status_names[status], -1);
    Colour colour = unexpected ? COLOUR_RED : status == STATUS_PASS ? COLOUR_GREEN : COLOUR_YELLOW;
    const char *qualifier = result_is_known(result)               ? "KNOWN "
                            : unexpected && status == STATUS_PASS ? "UNEXPECTED "
                                                                  : "";
    const char *message = record_text(result, "message");
    text_print(stdout, colour, "%s%s", qualifier, word);
    text_print(stdout, COLOUR_NONE, " %s on %s%s%s\n", record_text(result, "case"),
               record_text(result, "device"), *message ? ": " : "", message);
}

/* What repeats, the retry and the baseline add to the story. */
static void print_circumstances(const json_t *result)
{
    json_int_t runs = json_integer_value(json_object_get(result, "runs"));
    const char *first = record_text(result, "first_status");
    const char *retry = record_text(result, "retry_status");
    const char *listed = record_text(result, "baseline");
    if (runs > 1 && result_status(result) != STATUS_PASS)
        printf("  in run %lld, after %lld that passed\n", runs, runs - 1);
    if (!g_str_equal(first, retry))
        text_print(stdout, COLOUR_NONE, "  first %s, then %s in a fresh worker\n", first, retry);
    if (*listed && result_is_unexpected(result)) {
        text_print(stdout, COLOUR_NONE, "  the baseline expects %s (%s)\n", listed,
                   record_text(result, "baseline_line"));
    }
}

void result_print(const json_t *result)
{
    print_headline(result);
    Status status = result_status(result);
    if (status != STATUS_PASS && status != STATUS_SKIP)
        text_print_lines(stdout, "  about: ", record_text(result, "about"));
    text_print_lines(stdout, "  ", record_text(result, "detail"));
    print_circumstances(result);
    text_print_lines(stdout, "  log: ", record_text(result, "log"));
    text_print_lines(stdout, "  again: ", record_text(result, "again"));
}

void problem_print(const json_t *problem)
{
    ExitStatus effect = problem_effect(problem);
    fflush(stdout);
    text_print(stderr, effect == EXIT_AS_EXPECTED ? COLOUR_YELLOW : COLOUR_RED,
               "%s:", effect == EXIT_UNTESTED ? "not tested" : record_text(problem, "severity"));
    text_print(stderr, COLOUR_NONE, " %s\n", record_text(problem, "message"));
    text_print_lines(stderr, "  log: ", record_text(problem, "log"));
}

void progress_clear(Progress *progress)
{
    if (progress->drawn)
        fputs("\r\033[K", stdout);
    progress->drawn = false;
    fflush(stdout);
}

static bool progress_is_due(const Progress *progress, bool on_terminal, gint64 waited_us)
{
    if (on_terminal)
        return !progress->drawn || waited_us >= REDRAW_US;
    size_t step = MAX(progress->total / PIPE_STEPS, PIPE_STEPS);
    return progress->done % step == 0 || progress->done == progress->total ||
           waited_us >= PIPE_LINE_US;
}

void progress_add(Progress *progress, const json_t *result)
{
    bool unexpected = result_is_unexpected(result);
    progress->done++;
    progress->unexpected += unexpected;
    if (unexpected || progress->verbose) {
        progress_clear(progress);
        result_print(result);
    }
    gint64 now = g_get_monotonic_time();
    if (!progress->shown_at_us)
        progress->shown_at_us = now;
    bool on_terminal = stream_is_terminal(stdout);
    if (progress_is_due(progress, on_terminal, now - progress->shown_at_us)) {
        printf("%s[%zu/%zu] %zu unexpected%s", on_terminal ? "\r" : "", progress->done,
               progress->total, progress->unexpected, on_terminal ? "" : "\n");
        progress->drawn = on_terminal;
        progress->shown_at_us = now;
    }
    fflush(stdout);
}
