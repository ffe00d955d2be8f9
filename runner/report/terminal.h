/* What a run prints, all of it made from the records of results.jsonl. */
#pragma once

#include "runner/report/results.h"
#include "runner/report/text.h"

/* One result in full, to stdout: its headline, detail, log and the command that runs it again. */
void result_print(const Result *result);
/* All of that but the headline. */
void result_print_body(const Result *result);
/* As result_print, but only the headline if groups_print will cover the result. */
void result_announce(const Result *result, bool in_full);

/* Of the unexpected groups: the smallest case of each in full if asked, and then their titles. */
void groups_print(const Results *results, const GPtrArray *groups, bool with_examples);

/* To stderr. */
void problem_print(const Problem *problem);
/* Prints one that is not recorded. */
void problem_report(ExitStatus effect, const char *log, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Notes and reasons for skips, the table of areas by devices, totals, and what went untested. */
void summary_print(const Results *results);

/* A line that is redrawn on a terminal; in a pipe, a plain line now and then. */
typedef struct {
    size_t total;
    size_t done;
    size_t unexpected;
    bool verbose; /* print every result, not only the unexpected */
    bool in_full; /* see result_announce */
    bool drawn;
    gint64 shown_at_us;
} Progress;

/* Counts a result, and prints it if it is news. */
void progress_add(Progress *progress, const Result *result);

/* Makes way for other output. */
void progress_clear(Progress *progress);
