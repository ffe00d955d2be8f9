#include "runner/export/reproducer.h"

#include "runner/launch/stand_in.h"
#include "runner/verify/lanes.h"
#include "runner/verify/probes.h"

static bool keep_record(void *context, GError **error)
{
    const Reproducer *reproducer = context;
    GArray *memories = reproducer->memories;
    return memory_keep(&g_array_index(memories, Memory, memories->len - 1), reproducer->setup->plan,
                       error);
}

static Submission all_steps(const Reproducer *reproducer, Kernel *const *kernels)
{
    return (Submission){reproducer->setup, kernels, reproducer->memories, 0,
                        reproducer->setup->shaders->len};
}

/* Runs the case for its subgroups. Finding none is a fault to reproduce, not an error. */
static const Lane *observe(Reproducer *reproducer, Device *device, Kernel *const *kernels)
{
    const Setup *setup = reproducer->setup;
    const GArray *memories = reproducer->memories;
    const Lane *lanes = NULL;
    Submission submission = all_steps(reproducer, kernels);
    if (kernels && dispatch_submit(&submission, device, keep_record, reproducer, NULL)) {
        const Memory *record = &g_array_index(memories, Memory, memories->len - 1);
        g_autoptr(Outcome) unused = outcome_new();
        lanes = lanes_observe(record, setup_last_shader(setup), &plan_last_step(setup->plan)->grid,
                              unused, NULL);
    }
    reproducer->checks_partition = !lanes;
    g_string_append(reproducer->header,
                    lanes ? "\nThe expected values hold for the subgroups that this device formed. "
                            "The last buffer records\neach invocation's subgroup, lane and size; "
                            "where that differs, the rest means nothing.\n"
                          : "\nThe device showed no valid subgroups, so values that depend on them "
                            "are not checked;\nthat ids and lanes partition each group is.\n");
    return lanes;
}

static bool fill_goldens(Reproducer *reproducer, Observed observed, GError **error)
{
    const Lane *lanes = observed.lanes;
    const Setup *setup = reproducer->setup;
    for (guint n = 0; n < reproducer->memories->len; n++) {
        const Memory *memory = &g_array_index(reproducer->memories, Memory, n);
        Golden *golden = golden_new(memory);
        g_ptr_array_add(reproducer->goldens, golden);
        if (!memory->buffer && lanes)
            golden_expect_bytes(golden, memory->start, lanes, memory->bytes);
    }
    g_autoptr(StandIn) expected = NULL;
    if (plan_uses_reference(setup->plan) &&
        !(expected = stand_in_run(setup, reproducer->memories, observed, error)))
        return false;
    for (guint n = 0; n < setup->plan->checks->len; n++) {
        const Check *check = setup->plan->checks->pdata[n];
        bool has_reference = check->source == EXPECT_REFERENCE;
        if (check->uses & USES_SUBGROUPS && !lanes)
            continue;
        if (check_is_partial(check)) {
            probes_enter(check, reproducer->memories, reproducer->goldens->pdata[check->buffer]);
            continue;
        }
        CheckState state = {.golden = reproducer->goldens->pdata[check->buffer]};
        Site site = {state.golden->memory, &plan_last_step(setup->plan)->grid, lanes,
                     has_reference ? &expected->exchange : NULL};
        bool is_sound = verify_check(setup, check, site, &state, NULL, error);
        check_state_clear(&state);
        if (!is_sound)
            return false;
    }
    for (guint n = 0; n < reproducer->goldens->len; n++)
        probes_merge(reproducer->goldens->pdata[n]);
    return true;
}

static bool prepare_exhibits(Reproducer *reproducer, GError **error)
{
    const Setup *setup = reproducer->setup;
    for (guint n = 0; n < setup->shaders->len; n++) {
        Exhibit *exhibit = &reproducer->exhibits[n];
        exhibit->shader = setup->shaders->pdata[n];
        exhibit->text = setup->facts.backend->prepare(
            &exhibit->shader->program, setup->facts.device, &exhibit->linkage, error);
        if (!exhibit->text)
            return false;
    }
    return true;
}

static void plan_job(Reproducer *reproducer)
{
    guint steps = reproducer->setup->shaders->len;
    reproducer->stand_ins = pool_own(reproducer->pool, g_new0(Kernel, steps));
    g_autofree Kernel **kernels = g_new(Kernel *, steps);
    for (guint n = 0; n < steps; n++)
        kernels[n] = &reproducer->stand_ins[n];
    Submission submission = all_steps(reproducer, kernels);
    reproducer->job = dispatch_job(&submission, reproducer->pool);
}

Reproducer *reproducer_new(const Setup *setup, Device *device, Kernel *const *kernels,
                           const char *report, GError **error)
{
    g_autoptr(Reproducer) reproducer = g_new(Reproducer, 1);
    *reproducer = (Reproducer){
        .setup = setup,
        .header = g_string_new(report),
        .memories = memories_plan(setup),
        .goldens = g_ptr_array_new_with_free_func((GDestroyNotify)golden_free),
        .exhibits = g_new0(Exhibit, setup->shaders->len),
        .pool = pool_new(),
    };
    const Grid *grid = &plan_last_step(setup->plan)->grid;
    if (!memories_allocate(reproducer->memories, setup->plan, error) ||
        !memories_fill(reproducer->memories, grid, PLAIN_POISON_ROUND, error))
        return NULL;
    bool has_lanes = setup_records_lanes(setup);
    const Lane *lanes = has_lanes ? observe(reproducer, device, kernels) : NULL;
    if (setup->is_unrecorded)
        g_string_append(reproducer->header, "\nThe kernel does not record its subgroups, so values "
                                            "that depend on them are not checked.\n");
    if (!fill_goldens(reproducer, (Observed){lanes, kernels}, error) ||
        !prepare_exhibits(reproducer, error))
        return NULL;
    plan_job(reproducer);
    return g_steal_pointer(&reproducer);
}

void reproducer_free(Reproducer *reproducer)
{
    if (!reproducer)
        return;
    for (guint n = 0; n < reproducer->setup->shaders->len; n++) {
        g_free(reproducer->exhibits[n].text);
        linkage_clear(&reproducer->exhibits[n].linkage);
    }
    g_free(reproducer->exhibits);
    g_ptr_array_unref(reproducer->pool);
    g_ptr_array_unref(reproducer->goldens);
    g_array_unref(reproducer->memories);
    g_string_free(reproducer->header, true);
    g_free(reproducer);
}

size_t reproducer_step(const Reproducer *reproducer, const Dispatch *dispatch)
{
    return dispatch->kernel - reproducer->stand_ins;
}

size_t reproducer_memory(const Reproducer *reproducer, const Argument *argument)
{
    return argument->buffer - reproducer->job.buffers;
}
