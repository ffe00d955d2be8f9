#include "runner/reduce/predicate.h"

#include "backends/reference.h"
#include "runner/result/match.h"
#include "runner/workers/describe.h"

/*
 * A smaller draft that takes so much longer has come to loop for ever. On the control that only
 * rejects the draft, so the limit there can be tight.
 */
#define SLOWDOWN 4
#define LEAST_SECONDS 4.0
#define LEAST_CONTROL_SECONDS 0.25

struct Predicate {
    Client device;
    Client control;
    double whole_seconds;
    double short_seconds;
    double control_seconds;
    char *symptom;
    Result *result;
    GPtrArray *drivers; /* of the reference, as is the next */
    Inventory *inventory;
};

static const FoundDevice *find_reference(Predicate *predicate, const Result *failure,
                                         GError **error)
{
    g_autoptr(DeviceInfo) info = device_info_from_record(predicate->device.device->record);
    uint64_t size = failure->subgroup_size ? (uint64_t)failure->subgroup_size
                                           : info->limits[LIMIT_SUBGROUP_SIZE];
    g_autofree char *argument =
        size ? g_strdup_printf("reference,SUBGROUP_SIZE=%u",
                               (unsigned)MIN(size, REFERENCE_MAX_SUBGROUP_SIZE))
             : g_strdup("reference");
    predicate->drivers = g_ptr_array_new_with_free_func((GDestroyNotify)driver_free);
    g_ptr_array_add(predicate->drivers, driver_parse(argument, NULL));
    predicate->inventory = inventory_take(predicate->drivers, &predicate->device.options);
    if (predicate->inventory->devices->len)
        return predicate->inventory->devices->pdata[0];
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                        "the reference did not start");
    return NULL;
}

Predicate *predicate_new(const FoundDevice *device, const FoundDevice *control,
                         const WorkerOptions *options, const Result *failure, GError **error)
{
    g_autoptr(Predicate) predicate = g_new(Predicate, 1);
    double usual = failure->status == STATUS_TIMEOUT ? 0 : failure->seconds;
    *predicate = (Predicate){
        .device = {device, *options},
        .control = {control, *options},
        .whole_seconds = options->timeout_seconds,
        .short_seconds = MIN(options->timeout_seconds, MAX(SLOWDOWN * usual, LEAST_SECONDS)),
        .symptom = symptom_of(failure),
    };
    if (!control)
        predicate->control.device = find_reference(predicate, failure, error);
    return predicate->control.device ? g_steal_pointer(&predicate) : NULL;
}

void predicate_free(Predicate *predicate)
{
    if (!predicate)
        return;
    client_stop(&predicate->device);
    client_stop(&predicate->control);
    g_free(predicate->symptom);
    result_unref(predicate->result);
    g_clear_pointer(&predicate->inventory, inventory_free);
    g_clear_pointer(&predicate->drivers, g_ptr_array_unref);
    g_free(predicate);
}

Result *predicate_result(const Predicate *predicate)
{
    return predicate->result;
}

static bool run(Predicate *predicate, Client *client, const Spec *spec, double seconds)
{
    client->options.timeout_seconds = seconds;
    result_unref(predicate->result);
    predicate->result = client_run(client, spec->cases->pdata[0], NULL);
    return predicate->result;
}

static Ruling rule(Predicate *predicate, const json_t *draft, bool is_final)
{
    g_autoptr(Spec) spec = draft_load(draft, "reduced", NULL);
    g_clear_pointer(&predicate->result, result_unref);
    if (!spec)
        return RULING_UNSOUND;
    if (!run(predicate, &predicate->control, spec,
             is_final ? predicate->whole_seconds : predicate->control_seconds))
        return RULING_STOPPED;
    g_autoptr(Result) control = result_ref(predicate->result);
    if (control->status != STATUS_PASS && !result_has_answer(control))
        return RULING_UNSOUND;
    if (is_final)
        predicate->control_seconds = MAX(SLOWDOWN * control->seconds, LEAST_CONTROL_SECONDS);
    if (!run(predicate, &predicate->device, spec,
             is_final ? predicate->whole_seconds : predicate->short_seconds))
        return RULING_STOPPED;
    g_autoptr(GString) difference = g_string_new(NULL);
    if (result_has_answer(control) && result_has_answer(predicate->result))
        return g_str_equal(predicate->symptom, SYMPTOM_WRONG_VALUES) &&
                       answers_match(control, predicate->result, difference) == MATCH_DIFFER
                   ? RULING_SAME
                   : RULING_DIFFERENT;
    g_autofree char *symptom = symptom_of(predicate->result);
    return status_is_failure(predicate->result->status) &&
                   symptom_recurs(predicate->symptom, symptom, is_final)
               ? RULING_SAME
               : RULING_DIFFERENT;
}

Ruling predicate_try(Predicate *predicate, const json_t *draft)
{
    return rule(predicate, draft, false);
}

Ruling predicate_confirm(Predicate *predicate, const json_t *draft)
{
    client_stop(&predicate->device);
    return rule(predicate, draft, true);
}
