/* Trouble that belongs to no case, for commands that keep no record. */
#include "runner/cli/commands.h"

ExitStatus problems_print(const json_t *problems)
{
    ExitStatus status = EXIT_AS_EXPECTED;
    for (size_t n = 0; n < json_array_size(problems); n++) {
        problem_print(json_array_get(problems, n));
        status = exit_status_worse(status, problem_effect(json_array_get(problems, n)));
    }
    return status;
}

void warning_print(void *context G_GNUC_UNUSED, const char *message, const char *log)
{
    g_autoptr(json_t) problem = problem_new(EXIT_AS_EXPECTED, log, "%s", message);
    problem_print(problem);
}
