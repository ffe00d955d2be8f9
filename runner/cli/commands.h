/* The commands. One that sets `error` returns EXIT_ERROR, and main prints it. */
#pragma once

#include "runner/cli/options.h"
#include "runner/report/terminal.h"

typedef ExitStatus CommandFunction(const Options *options, GError **error);

CommandFunction command_baseline;
CommandFunction command_check;
CommandFunction command_deqp;
CommandFunction command_devices;
CommandFunction command_list;
CommandFunction command_run;
CommandFunction command_show;

/* Prints an array of problems, and returns the exit status that they call for. */
ExitStatus problems_print(const json_t *problems);
