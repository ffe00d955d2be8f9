/* Results and progress, as they come. */
#include "runner/report/terminal.h"

#include <inttypes.h>

#define REDRAW_US (100 * G_TIME_SPAN_MILLISECOND)
#define PIPE_LINE_US (30 * G_TIME_SPAN_SECOND)
#define PIPE_STEPS 10
#define FRAMES_SHOWN 12

static void print_headline(const Result *result)
{
    Status status = result->status;
    bool unexpected = result_is_unexpected(result);
    g_autofree char *word = g_ascii_strup(status_names[status], -1);
    Colour colour = unexpected ? COLOUR_RED : status == STATUS_PASS ? COLOUR_GREEN : COLOUR_YELLOW;
    const char *qualifier = result_is_known(result) ? "KNOWN "
                            : unexpected && (status == STATUS_PASS || status == STATUS_SKIP)
                                ? "UNEXPECTED "
                                : "";
    const char *message = result->message;
    text_print(stdout, colour, "%s%s", qualifier, word);
    text_print(stdout, COLOUR_NONE, " %s on %s%s%s\n", result->name, result->device,
               *message ? ": " : "", message);
}

/* What repeats, the retry and the baseline add to the story. */
static void print_circumstances(const Result *result)
{
    if (result->runs > 1 && result->status != STATUS_PASS && result->status != STATUS_SKIP)
        printf("  in run %" PRId64 ", after %" PRId64 " that passed\n", result->runs,
               result->runs - 1);
    if (result->first_status != result->retry_status && result->first_status != STATUS_NONE &&
        result->retry_status != STATUS_NONE) {
        printf("  first %s, then %s in a fresh worker\n", status_names[result->first_status],
               status_names[result->retry_status]);
    }
    if (*result->neighbours) {
        unsigned count = g_strv_length(result->neighbours);
        printf("  it failed when built together with %u other case%s, and passed alone\n", count,
               plural(count));
    }
    if (result->unchecked)
        printf("  %" PRId64 " element%s not checked, since more than one value is right\n",
               result->unchecked, plural(result->unchecked));
    if (result->baseline != STATUS_NONE && result_is_unexpected(result)) {
        text_print(stdout, COLOUR_NONE, "  the baseline expects %s (%s)\n",
                   status_names[result->baseline], result->baseline_line);
    }
}

static void print_blame(const Result *result)
{
    g_autofree char *text = result_blame_text(result);
    int length = (int)strcspn(text, "\n");
    if (length)
        text_print(stdout, COLOUR_NONE, "  blame: %.*s\n", length, text);
    text_print_lines(stdout, "    ", text + length + (text[length] == '\n'));
}

static void print_backtrace(const Result *result)
{
    unsigned count = g_strv_length(result->backtrace);
    for (unsigned n = 0; n < MIN(count, FRAMES_SHOWN); n++)
        text_print(stdout, COLOUR_NONE, "  frame %u: %s\n", n, result->backtrace[n]);
    if (count > FRAMES_SHOWN)
        printf("  and %u outer frame%s\n", count - FRAMES_SHOWN, plural(count - FRAMES_SHOWN));
}

void result_print_body(const Result *result)
{
    print_blame(result);
    Status status = result->status;
    if (status != STATUS_PASS && status != STATUS_SKIP)
        text_print_lines(stdout, "  about: ", result->about);
    text_print_lines(stdout, "  ", result->detail);
    print_circumstances(result);
    text_print_lines(stdout, "  log: ", result->log);
    print_backtrace(result);
    text_print_lines(stdout, "  again: ", result->again);
}

void result_print(const Result *result)
{
    print_headline(result);
    result_print_body(result);
}

void result_announce(const Result *result, bool in_full)
{
    print_headline(result);
    if (in_full || !status_is_failure(result->status))
        result_print_body(result);
}

void problem_print(const Problem *problem)
{
    ExitStatus effect = problem->effect;
    fflush(stdout);
    text_print(stderr, effect == EXIT_AS_EXPECTED ? COLOUR_YELLOW : COLOUR_RED,
               "%s:", effect == EXIT_UNTESTED ? "not tested" : problem_severity(problem));
    text_print(stderr, COLOUR_NONE, " %s\n", problem->message);
    text_print_lines(stderr, "  log: ", problem->log);
}

void problem_report(ExitStatus effect, const char *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autoptr(Problem) problem = problem_new(effect, log, "%s", message);
    problem_print(problem);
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

void progress_add(Progress *progress, const Result *result)
{
    bool unexpected = result_is_unexpected(result);
    progress->done++;
    progress->unexpected += unexpected;
    if (unexpected || progress->verbose) {
        progress_clear(progress);
        result_announce(result, progress->in_full);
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
