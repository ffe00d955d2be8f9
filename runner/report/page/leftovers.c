/* Groups by status alone, so that the overview leaves out nothing that makes a run fail. */
#include "runner/report/page/page.h"

static const struct {
    Status status;
    ResultKind kind;
    const char *title;
} forms[] = {
    {STATUS_ERROR, RESULT_UNEXPECTED, "errors of the spec or of crosslane"},
    {STATUS_FLAKE, RESULT_UNEXPECTED, "flakes, which failed and then passed"},
    {STATUS_PASS, RESULT_UNEXPECTED, "passes that the baseline lists as failures"},
    {STATUS_SKIP, RESULT_UNEXPECTED, "skips that the baseline lists as failures"},
    {STATUS_FLAKE, RESULT_KNOWN, "flakes, which failed and then passed"},
};

static void add_leftover(GPtrArray *groups, const Results *results, const DeviceRecord *device,
                         size_t form)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    for (unsigned n = 0; n < results->results->len; n++) {
        Result *result = results->results->pdata[n];
        if (result->status == forms[form].status && result_kind(result) == forms[form].kind &&
            g_str_equal(result->device, device->id))
            g_ptr_array_add(members, result);
    }
    if (!members->len)
        return;
    Group *group = g_new(Group, 1);
    *group = (Group){
        .device = device,
        .title = g_strdup(forms[form].title),
        .is_known = forms[form].kind == RESULT_KNOWN,
        .results = g_ptr_array_ref(members),
        .smallest = members->pdata[0],
    };
    g_ptr_array_add(groups, group);
}

GPtrArray *leftovers_find(const Results *results)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    for (unsigned n = 0; n < results->devices->len; n++) {
        for (size_t form = 0; form < G_N_ELEMENTS(forms); form++)
            add_leftover(groups, results, results_device_at(results, n), form);
    }
    return groups;
}
