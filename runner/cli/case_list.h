/* The files of --cases: a failures.csv, a baseline, or names one a line. */
#pragma once

#include "runner/load/suite.h"
#include "runner/result/problem.h"

/*
 * The set of the names in all the files. `problems` gets an error for each file that is not such a
 * list, and a warning for each that names cases which the suite lacks.
 */
GHashTable *case_lists_read(char **paths, const Suite *suite, GPtrArray *problems);
