#include "runner/export/export.h"

#include "runner/execute/build.h"
#include "runner/execute/fit.h"
#include "runner/execute/lanes.h"
#include "runner/execute/verify.h"
#include "runner/export/reproducer.h"

enum {
    MAX_FILE_BYTES = 16 << 20
};

const char *const export_formats[] = {"c", "amber", "piglit", NULL};

static const struct {
    Writer *write;
    const char *backend; /* the only one that it serves, or NULL */
} formats[] = {{write_c_file}, {write_amber, "vulkan"}, {write_piglit, "opencl"}};

static size_t find_format(const char *name)
{
    size_t index = 0;
    while (!g_str_equal(export_formats[index], name))
        index++;
    return index;
}

const char *export_backend(const char *format)
{
    return formats[find_format(format)].backend;
}

static bool check_expressible(const Plan *plan, GError **error)
{
    if (plan->builtin || plan->call || plan->goal != GOAL_VALUES)
        return refuse(error, plan->builtin ? "a built-in case" : "a test that is piglit's already");
    for (guint n = 0; n < plan->buffers->len; n++) {
        const Buffer *buffer = plan->buffers->pdata[n];
        const char *key = buffer->satisfies           ? "\"satisfies\""
                          : buffer->compare           ? "\"compare\""
                          : buffer->any_order         ? "\"order: any\""
                          : buffer->uses & USES_FINAL ? "final()"
                                                      : NULL;
        if (key)
            return refuse(error, "%s, as in %s", key, buffer->symbol->name);
    }
    return true;
}

/* Runs the case for its subgroups. Finding none is a fault to reproduce, not an error. */
static const Lane *observe(Reproducer *reproducer, const Target *target, Kernel *const *kernels)
{
    const Setup *setup = reproducer->setup;
    const GArray *memories = reproducer->memories;
    const Lane *lanes = NULL;
    if (kernels && dispatch_steps(setup, target->device, kernels, memories, NULL)) {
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

static bool fill_ledgers(Reproducer *reproducer, const Lane *lanes, GError **error)
{
    const Setup *setup = reproducer->setup;
    for (guint n = 0; n < reproducer->memories->len; n++) {
        const Memory *memory = &g_array_index(reproducer->memories, Memory, n);
        Proof proof = {.ledger = ledger_new(memory)};
        g_ptr_array_add(reproducer->ledgers, proof.ledger);
        if (!memory->buffer && lanes)
            ledger_expect_bytes(proof.ledger, memory->start, lanes, memory->bytes);
        if (!memory->buffer || (memory->buffer->uses & USES_SUBGROUPS && !lanes))
            continue;
        Site site = {memory, &plan_last_step(setup->plan)->grid, lanes};
        if (!verify_buffer(setup, n, site, &proof, NULL, error))
            return false;
    }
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

static void reproducer_clear(Reproducer *reproducer)
{
    for (guint n = 0; n < reproducer->setup->shaders->len; n++) {
        g_free(reproducer->exhibits[n].text);
        linkage_clear(&reproducer->exhibits[n].linkage);
    }
    g_free(reproducer->exhibits);
    g_free(reproducer->kernels);
    g_ptr_array_unref(reproducer->ledgers);
    g_string_free(reproducer->header, true);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reproducer, reproducer_clear)

/* `kernels` is NULL if there are none to run. */
static char *write_setup(const Setup *setup, const Target *target, Kernel *const *kernels,
                         const char *report, Writer *write, GError **error)
{
    guint steps = setup->shaders->len;
    g_autoptr(GArray) memories = memories_plan(setup);
    g_auto(Reproducer) reproducer = {
        .setup = setup,
        .header = g_string_new(report),
        .memories = memories,
        .ledgers = g_ptr_array_new_with_free_func((GDestroyNotify)ledger_free),
        .kernels = g_new0(Kernel, steps),
        .exhibits = g_new0(Exhibit, steps),
    };
    if (!memories_allocate(memories, setup->plan, error) ||
        !memories_fill(memories, &plan_last_step(setup->plan)->grid, PLAIN_POISON_ROUND, error))
        return NULL;
    bool has_lanes = setup_last_shader(setup)->variant.records_lanes;
    const Lane *lanes = has_lanes ? observe(&reproducer, target, kernels) : NULL;
    if (!fill_ledgers(&reproducer, lanes, error) || !prepare_exhibits(&reproducer, error))
        return NULL;

    g_autoptr(GPtrArray) pool = pool_new();
    g_autofree Kernel **stand_ins = g_new(Kernel *, steps);
    for (guint n = 0; n < steps; n++)
        stand_ins[n] = &reproducer.kernels[n];
    Job job = dispatch_job(setup, stand_ins, memories, pool);
    reproducer.job = &job;
    g_autoptr(GString) text = g_string_new(NULL);
    if (!write(&reproducer, text, error))
        return NULL;
    if (text->len > MAX_FILE_BYTES) {
        refuse(error, "this much data within %d MiB", MAX_FILE_BYTES >> 20);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&text), false);
}

char *case_export(const Case *test, const Target *target, const ExportOptions *options,
                  GError **error)
{
    size_t format = find_format(options->format);
    if (formats[format].backend && !g_str_equal(formats[format].backend, target->backend->name)) {
        refuse(error, "a case on %s", target->backend->name);
        return NULL;
    }
    /* A kernel that the driver does not build is worth a reproducer too. */
    g_autoptr(Build) build = build_new(test, target, true);
    const Setup *setup = options->dry ? NULL : build_settle(build, NULL);
    Facts facts = facts_guess(target->backend, target->device->info);
    g_autoptr(Setup) unbuilt = setup ? NULL : setup_new(test, &facts, true, error);
    Kernel *const *kernels = setup ? (Kernel *const *)build->kernels->pdata : NULL;
    setup = setup ? setup : unbuilt;
    if (!setup || !check_expressible(setup->plan, error) || !fit_device(setup, error))
        return NULL;
    return write_setup(setup, target, kernels, options->report, formats[format].write, error);
}
