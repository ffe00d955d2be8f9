/* The files that are made from results.jsonl. docs/reports.md describes each. */
#pragma once

#include "runner/report/results.h"

/* Each returns a file's text. The results are sorted, and `groups` are theirs: see groups.h. */
char *report_junit(const Results *results);
char *report_failures(const Results *results, const GPtrArray *groups);
char *report_page(const Results *results, const GPtrArray *groups);

/* Writes them all into a folder, each whole or not at all. */
bool reports_write(const Results *results, const GPtrArray *groups, const char *folder,
                   GError **error);

/* Removes an earlier run's, lest they be taken for those of a run that is then killed. */
void reports_remove(const char *folder);

/* The results' problems, and then their shortfalls. */
GPtrArray *reports_problems(const Results *results);
