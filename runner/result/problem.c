#include "runner/result/problem.h"

static const struct {
    const char *severity;
    int gravity;
} exit_statuses[] = {
    [EXIT_AS_EXPECTED] = {"warning", 0},
    [EXIT_UNTESTED] = {"untested", 1},
    [EXIT_UNEXPECTED] = {"unexpected", 2},
    [EXIT_ERROR] = {"error", 3},
};

ExitStatus exit_status_worse(ExitStatus one, ExitStatus other)
{
    return exit_statuses[one].gravity > exit_statuses[other].gravity ? one : other;
}

Problem *problem_new(ExitStatus effect, const char *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Problem *problem = g_rc_box_new0(Problem);
    problem->effect = effect;
    text_set(&problem->message, message);
    text_set(&problem->log, log);
    return problem;
}

Problem *problem_ref(Problem *problem)
{
    return g_rc_box_acquire(problem);
}

static void problem_clear(void *pointer)
{
    Problem *problem = pointer;
    g_free(problem->message);
    g_free(problem->log);
}

void problem_unref(Problem *problem)
{
    if (problem)
        g_rc_box_release_full(problem, problem_clear);
}

static ExitStatus effect_named(const char *severity)
{
    for (ExitStatus effect = 0; effect < G_N_ELEMENTS(exit_statuses); effect++) {
        if (g_str_equal(exit_statuses[effect].severity, severity))
            return effect;
    }
    return EXIT_ERROR;
}

Problem *problem_read(const json_t *record)
{
    return problem_new(effect_named(record_text(record, "severity")), record_text(record, "log"),
                       "%s", record_text(record, "message"));
}

json_t *problem_write(const Problem *problem)
{
    json_t *record = json_pack("{ss ss ss}", "type", "problem", "severity",
                               problem_severity(problem), "message", problem->message);
    record_set_text(record, "log", problem->log);
    return record;
}

const char *problem_severity(const Problem *problem)
{
    return exit_statuses[problem->effect].severity;
}

GPtrArray *problems_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)problem_unref);
}

void problems_extend(GPtrArray *problems, const GPtrArray *more)
{
    for (unsigned n = 0; n < more->len; n++)
        g_ptr_array_add(problems, problem_ref(more->pdata[n]));
}

json_t *problems_write(const GPtrArray *problems)
{
    json_t *records = json_array();
    for (unsigned n = 0; n < problems->len; n++)
        json_array_append_new(records, problem_write(problems->pdata[n]));
    return records;
}
