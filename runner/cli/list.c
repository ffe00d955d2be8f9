/* crosslane list, and crosslane show */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/execute/execute.h"

ExitStatus command_list(const Options *options, GError **error G_GNUC_UNUSED)
{
    g_autoptr(CaseSelection) selection = cases_select(options, options->arguments, false);
    for (unsigned n = 0; n < selection->cases->len; n++)
        puts(((const Case *)selection->cases->pdata[n])->name);
    return problems_print(selection->problems);
}

/* Without a PATH, a CASE that names a file stands for all of that file's cases. */
ExitStatus command_show(const Options *options, GError **error)
{
    g_autoptr(CaseSelection) selection = cases_select_named(options);
    ExitStatus status = problems_print(selection->problems);
    for (unsigned n = 0; n < selection->cases->len; n++) {
        const Case *test = selection->cases->pdata[n];
        g_autofree char *text = case_show(test, error);
        if (!text)
            return EXIT_ERROR;
        text_print(stdout, COLOUR_GREEN, "%s%s", n ? "\n" : "", test->name);
        text_print(stdout, COLOUR_NONE, " (%s)\n%s", test->spec->path, text);
    }
    return status;
}
