/* Trouble that belongs to no case, for commands that keep no record. */
#include "runner/cli/commands.h"

ExitStatus problems_print(const GPtrArray *problems)
{
    ExitStatus status = EXIT_AS_EXPECTED;
    for (unsigned n = 0; n < problems->len; n++) {
        const Problem *problem = problems->pdata[n];
        problem_print(problem);
        status = exit_status_worse(status, problem->effect);
    }
    return status;
}

void warning_print(void *context G_GNUC_UNUSED, const char *message, const char *log)
{
    problem_report(EXIT_AS_EXPECTED, log, "%s", message);
}
