/* crosslane check */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/execute/execute.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Fewer do not repay starting the compiler in one more process. */
#define LEAST_CASES_FOR_A_JOB 16

/* A forked process that checks every `step`th case, and writes a line of findings for each. */
typedef struct {
    pid_t pid;
    FILE *findings;
} Checker;

static void write_findings(const Case *test, FILE *file)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(json_t) findings = json_pack("{s[]}", "notes");
    if (!case_check(test, notes, &error))
        record_set_text(findings, "error", error->message);
    for (unsigned n = 0; n < notes->len; n++)
        json_array_append_new(json_object_get(findings, "notes"), json_text(notes->pdata[n]));
    json_dumpf(findings, file, 0);
    fflush(file);
}

static bool checker_start(Checker *checker, const GPtrArray *cases, unsigned first, unsigned step,
                          GError **error)
{
    checker->findings = fdopen(memfd_create("findings", 0), "w+");
    checker->pid = checker->findings ? fork() : -1;
    if (checker->pid != 0)
        return checker->pid > 0 || report_file_error("cannot start a process", error);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (unsigned n = first; n < cases->len; n += step)
        write_findings(cases->pdata[n], checker->findings);
    exit(0);
}

/* Cases that have the same thing said of them are reported together. */
static void add_remark(json_t *remarks, const char *text, const Case *test)
{
    if (!json_object_get(remarks, text))
        json_object_set_new(remarks, text, json_array());
    json_array_append_new(json_object_get(remarks, text), json_string(test->name));
}

static void print_remarks(json_t *remarks, FILE *stream, Colour colour, const char *label)
{
    const char *text;
    json_t *names;
    json_object_foreach (remarks, text, names) {
        text_print(stream, colour, "%s:", label);
        text_print(stream, COLOUR_NONE, " %s\n  in %s", text,
                   json_string_value(json_array_get(names, 0)));
        if (json_array_size(names) > 1)
            fprintf(stream, " and %zu more", json_array_size(names) - 1);
        fputc('\n', stream);
    }
}

/* Returns how many cases have an error. */
static size_t report_findings(const Checker *checkers, unsigned count, const GPtrArray *cases)
{
    g_autoptr(json_t) errors = json_object();
    g_autoptr(json_t) notes = json_object();
    size_t faulty = 0;
    for (unsigned n = 0; n < cases->len; n++) {
        g_autoptr(json_t) findings =
            json_loadf(checkers[n % count].findings, JSON_DISABLE_EOF_CHECK, NULL);
        const char *message = findings ? record_text(findings, "error")
                                       : "crosslane crashed, and could not check every case";
        if (*message) {
            add_remark(errors, message, cases->pdata[n]);
            faulty++;
        }
        const json_t *lines = json_object_get(findings, "notes");
        for (size_t line = 0; line < json_array_size(lines); line++)
            add_remark(notes, json_string_value(json_array_get(lines, line)), cases->pdata[n]);
    }
    print_remarks(notes, stdout, COLOUR_YELLOW, "note");
    fflush(stdout);
    print_remarks(errors, stderr, COLOUR_RED, "error");
    return faulty;
}

/* Returns whether all of them ended well. */
static bool checkers_wait(const Checker *checkers, unsigned count)
{
    bool clean = true;
    for (unsigned n = 0; n < count; n++) {
        int status = 0;
        waitpid(checkers[n].pid, &status, 0);
        clean &= status == 0;
        rewind(checkers[n].findings);
    }
    return clean;
}

ExitStatus command_check(const Options *options, GError **error)
{
    g_autoptr(CaseSelection) selection = cases_select(options, options->arguments, true);
    const GPtrArray *cases = selection->cases;
    ExitStatus status = problems_print(selection->problems);
    unsigned count = CLAMP(cases->len / LEAST_CASES_FOR_A_JOB, 1, (unsigned)options->jobs);
    g_autofree Checker *checkers = g_new0(Checker, count);
    for (unsigned n = 0; n < count; n++) {
        if (!checker_start(&checkers[n], cases, n, count, error))
            return EXIT_ERROR;
    }
    bool clean = checkers_wait(checkers, count);
    size_t faulty = report_findings(checkers, count, cases);
    for (unsigned n = 0; n < count; n++)
        fclose(checkers[n].findings);
    unsigned left_out = selection->suite->problems->len;
    printf("%u case%s checked, %zu with errors", cases->len, plural(cases->len), faulty);
    if (left_out)
        printf("; %u file%s not loaded", left_out, plural(left_out));
    putchar('\n');
    return faulty || !clean ? EXIT_ERROR : status;
}
