#include "runner/reduce/judge.h"

#include "backends/reference.h"
#include "runner/result/match.h"

enum {
    LEAST_SECONDS = 4,
    SLOWDOWN = 4, /* a smaller draft that takes so much longer has come to loop for ever */
};

struct Judge {
    Client device;
    Client control;
    double whole_seconds;
    double short_seconds;
    char *symptom;
    Result *result;
    GPtrArray *drivers; /* of the reference, as is the next */
    Inventory *inventory;
};

char *symptom_of(const Result *result)
{
    if (result->status == STATUS_TIMEOUT)
        return g_strdup(SYMPTOM_HANG);
    if (result->status == STATUS_CRASH && !strcasestr(result->log, "assertion"))
        return g_strdup(SYMPTOM_CRASH);
    if (result->status == STATUS_FAIL &&
        g_regex_match_simple(" elements? |guard band", result->message, G_REGEX_RAW, 0))
        return g_strdup(SYMPTOM_WRONG_VALUES);
    const char *error = result->status == STATUS_CRASH ? strcasestr(result->log, "assertion")
                                                       : strcasestr(result->detail, "error");
    g_autofree char *text =
        g_strdup_printf("%s%s%.*s", result->message, error ? ": " : "",
                        error ? (int)strcspn(error, "\n") : 0, error ? error : "");
    g_autoptr(GRegex) particulars =
        g_regex_new("^without the code[^,]*, |\\w*\\d\\w*|'[^']*'", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(particulars, text, -1, 0, "", 0, NULL);
}

static const FoundDevice *find_reference(Judge *judge, const Result *failure, GError **error)
{
    g_autofree char *argument = g_strdup_printf(
        "reference,SUBGROUP_SIZE=%d",
        failure->subgroup_size ? (int)MIN(failure->subgroup_size, REFERENCE_MAX_SUBGROUP_SIZE)
                               : 32);
    judge->drivers = g_ptr_array_new_with_free_func((GDestroyNotify)driver_free);
    g_ptr_array_add(judge->drivers, driver_parse(argument, NULL));
    judge->inventory = inventory_take(judge->drivers, &judge->device.options);
    if (judge->inventory->devices->len)
        return judge->inventory->devices->pdata[0];
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                        "the reference did not start");
    return NULL;
}

Judge *judge_new(const FoundDevice *device, const FoundDevice *control,
                 const WorkerOptions *options, const Result *failure, GError **error)
{
    g_autoptr(Judge) judge = g_new(Judge, 1);
    double usual = failure->status == STATUS_TIMEOUT ? 0 : failure->seconds;
    *judge = (Judge){
        .device = {device, *options},
        .control = {control, *options},
        .whole_seconds = options->timeout_seconds,
        .short_seconds = MIN(options->timeout_seconds, MAX(SLOWDOWN * usual, LEAST_SECONDS)),
        .symptom = symptom_of(failure),
    };
    if (!control)
        judge->control.device = find_reference(judge, failure, error);
    return judge->control.device ? g_steal_pointer(&judge) : NULL;
}

void judge_free(Judge *judge)
{
    if (!judge)
        return;
    client_stop(&judge->device);
    client_stop(&judge->control);
    g_free(judge->symptom);
    result_unref(judge->result);
    g_clear_pointer(&judge->inventory, inventory_free);
    g_clear_pointer(&judge->drivers, g_ptr_array_unref);
    g_free(judge);
}

Result *judge_result(const Judge *judge)
{
    return judge->result;
}

static bool run(Judge *judge, Client *client, const Spec *spec, double seconds)
{
    client->options.timeout_seconds = seconds;
    result_unref(judge->result);
    judge->result = client_run(client, spec->cases->pdata[0], NULL);
    return judge->result;
}

static Ruling rule(Judge *judge, const json_t *draft, double seconds)
{
    g_autoptr(Spec) spec = draft_load(draft, "reduced", NULL);
    g_clear_pointer(&judge->result, result_unref);
    if (!spec)
        return RULING_UNSOUND;
    if (!run(judge, &judge->control, spec, seconds))
        return RULING_STOPPED;
    g_autoptr(Result) control = result_ref(judge->result);
    if (control->status != STATUS_PASS && !result_has_answer(control))
        return RULING_UNSOUND;
    if (!run(judge, &judge->device, spec, seconds))
        return RULING_STOPPED;
    g_autoptr(GString) difference = g_string_new(NULL);
    if (result_has_answer(control) && result_has_answer(judge->result))
        return g_str_equal(judge->symptom, SYMPTOM_WRONG_VALUES) &&
                       answers_match(control, judge->result, difference) == MATCH_DIFFER
                   ? RULING_SAME
                   : RULING_DIFFERENT;
    g_autofree char *symptom = symptom_of(judge->result);
    return status_is_failure(judge->result->status) && g_str_equal(symptom, judge->symptom)
               ? RULING_SAME
               : RULING_DIFFERENT;
}

Ruling judge_try(Judge *judge, const json_t *draft)
{
    return rule(judge, draft, judge->short_seconds);
}

Ruling judge_confirm(Judge *judge, const json_t *draft)
{
    client_stop(&judge->device);
    return rule(judge, draft, judge->whole_seconds);
}
