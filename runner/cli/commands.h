/* The commands. One that sets `error` returns EXIT_ERROR, and main prints it. */
#pragma once

#include "runner/cli/options.h"
#include "runner/report/terminal.h"

typedef ExitStatus CommandFunction(const Options *options, GError **error);

CommandFunction command_baseline;
CommandFunction command_bringup;
CommandFunction command_check;
CommandFunction command_compare;
CommandFunction command_coverage;
CommandFunction command_deqp;
CommandFunction command_devices;
CommandFunction command_export;
CommandFunction command_fuzz;
CommandFunction command_list;
CommandFunction command_new;
CommandFunction command_reduce;
CommandFunction command_report;
CommandFunction command_run;
CommandFunction command_show;
CommandFunction command_tester;

#define TESTER_COMMAND "cl-program-tester"

/* If the program or its command is named so, the words for that command; otherwise NULL. */
GStrv tester_words(char **command_line);

/* Prints an array of problems, and returns the exit status that they call for. */
ExitStatus problems_print(const GPtrArray *problems);
/* For PoolHooks.warn. */
void warning_print(void *context, const char *message, const char *log);
