#include "runner/export/export.h"

#include "runner/build/build.h"
#include "runner/build/limits.h"
#include "runner/execute/commands.h"
#include "runner/export/writer.h"
#include "runner/verify/probes.h"

enum {
    MAX_FILE_BYTES = 16 << 20
};

typedef struct {
    Writer *write;
    const char *backend; /* the only one that it serves, or NULL */
} Format;

/* In the same order. */
const char *const export_formats[] = {"c", "amber", "piglit", NULL};
static const Format formats[] = {{write_c_file}, {write_amber, "vulkan"}, {write_piglit, "opencl"}};
G_STATIC_ASSERT(G_N_ELEMENTS(export_formats) == G_N_ELEMENTS(formats) + 1);

static const Format *find_format(const char *name)
{
    size_t index = 0;
    while (!g_str_equal(export_formats[index], name))
        index++;
    return &formats[index];
}

const char *export_backend(const char *format)
{
    return find_format(format)->backend;
}

static const char *find_partial_obstacle(const Setup *setup, const Check *check)
{
    for (guint n = 0; check->probes && n < check->probes->len; n++) {
        const Probe *probe = &g_array_index(check->probes, Probe, n);
        if (probe->excludes)
            return "a value that must not come back";
        if (!probe->accepts_nan && probe_is_empty(probe))
            return "a comparison that no value meets";
    }
    if (check->source != EXPECT_BUFFER)
        return NULL;
    if (check->likeness.distance != DISTANCE_BYTES)
        return "a distance between two buffers";
    bool is_computed =
        setup_access(setup, check->likeness.other) & (ACCESS_WRITES | ACCESS_STORES_WHOLE);
    return is_computed ? "a comparison with a buffer that a kernel writes" : NULL;
}

static bool check_own_kernel(const Step *step, GError **error)
{
    const OwnKernel *own = step->own;
    size_t size;
    const char *code = g_bytes_get_data(own->program.code, &size);
    if (step->has_three_dimensions && g_strstr_len(code, (gssize)size, "get_work_dim"))
        return refuse(error, "get_work_dim() in an Amber script");
    for (size_t n = 0; n < own->program.parameter_count; n++) {
        if (own->operands[n].range_size)
            return refuse(error, "a buffer that is bound in several ways, as %s is",
                          own->program.parameters[n].name);
    }
    return !own->program.varying_subgroups || refuse(error, "a subgroup size that may vary");
}

/* Refuses what no format has: a verdict that needs the model or a backend's own code. */
static bool check_expressible(const Setup *setup, GError **error)
{
    const Plan *plan = setup->plan;
    if (plan->builtin)
        return refuse(error, "a built-in case");
    if (plan->commands->len == 0)
        return refuse(error, "a test that only builds a program");
    if (plan_has_addresses(plan) || plan_has_indirect(plan))
        return refuse(error, plan_has_indirect(plan) ? "an indirect launch" : "a buffer's address");
    for (guint n = 0; n < plan->commands->len; n++) {
        CommandKind kind = g_array_index(plan->commands, Command, n).kind;
        if (kind != (n < plan->steps->len ? COMMAND_LAUNCH : COMMAND_CHECK))
            return refuse(error, kind == COMMAND_WRITE ? "a write between launches"
                                                       : "a copy, or a check between launches");
        if (kind == COMMAND_LAUNCH && g_array_index(plan->steps, Step, n).call)
            return refuse(error, "a launch that is given in work-items, with its arguments");
        if (kind == COMMAND_LAUNCH && g_array_index(plan->steps, Step, n).own &&
            !check_own_kernel(&g_array_index(plan->steps, Step, n), error))
            return false;
    }
    for (guint n = 0; n < plan->checks->len; n++) {
        const Check *check = plan->checks->pdata[n];
        const char *key = check->satisfies                  ? "\"satisfies\""
                          : check->forbidden                ? "\"forbidden\""
                          : check->source == EXPECT_DEVICES ? "\"compare\""
                          : check->any_order                ? "\"order: any\""
                          : check->uses & USES_FINAL        ? "final()"
                                                            : find_partial_obstacle(setup, check);
        if (key)
            return refuse(error, "%s, as in %s", key,
                          ((Buffer *)plan->buffers->pdata[check->buffer])->symbol->name);
    }
    return true;
}

/* `kernels` is NULL if there are none to run. */
static char *export_setup(const Setup *setup, Device *device, Kernel *const *kernels,
                          const ExportOptions *options, GError **error)
{
    if (!check_expressible(setup, error) || !require_device(setup, error))
        return NULL;
    g_autoptr(Reproducer) reproducer =
        reproducer_new(setup, device, kernels, options->report, error);
    g_autoptr(GString) text = g_string_new(NULL);
    if (!reproducer || !find_format(options->format)->write(reproducer, text, error))
        return NULL;
    if (text->len > MAX_FILE_BYTES) {
        refuse(error, "this much data within %d MiB", MAX_FILE_BYTES >> 20);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&text), false);
}

static bool fails(const Build *build, const Setup *setup)
{
    g_autoptr(Outcome) outcome = outcome_new();
    g_autoptr(GError) error = NULL;
    if (!commands_run(setup, build->target->device, (Kernel *const *)build->kernels->pdata, outcome,
                      &error))
        outcome_set_error(outcome, error);
    return outcome->status == STATUS_FAIL;
}

/* The setup that records no lanes, if only that one shows a fault; otherwise the usual one. */
static const Setup *build_failing(Build *build)
{
    const Setup *usual = build_settle(build, NULL);
    if (!usual || !setup_records_lanes(usual) || fails(build, usual))
        return usual;
    g_autoptr(GPtrArray) kernels = g_ptr_array_copy(build->kernels, NULL, NULL);
    const Setup *unrecorded = build_without_recording(build, usual, NULL);
    if (unrecorded && fails(build, unrecorded))
        return unrecorded;
    g_ptr_array_set_size(build->kernels, 0);
    g_ptr_array_extend(build->kernels, kernels, NULL, NULL);
    return usual;
}

char *case_export(const Case *test, const Target *target, const ExportOptions *options,
                  GError **error)
{
    const char *only_backend = export_backend(options->format);
    if (target->backend == &reference_backend ||
        (only_backend && !g_str_equal(only_backend, target->backend->name))) {
        refuse(error, "a case on %s", target->backend->name);
        return NULL;
    }
    g_autoptr(Build) build = build_new(test, target, true);
    const Setup *built = options->dry ? NULL : build_failing(build);
    if (built)
        return export_setup(built, target->device, (Kernel *const *)build->kernels->pdata, options,
                            error);
    /* A kernel that the driver does not build is worth a reproducer too. */
    Facts facts = facts_guess(target->backend, target->device->info);
    g_autoptr(Setup) unbuilt = setup_new(test, &facts, true, NULL, error);
    if (!unbuilt)
        return NULL;
    if (!options->dry || !setup_records_lanes(unbuilt))
        return export_setup(unbuilt, target->device, NULL, options, error);
    /* Either kernel may be the one that the driver died of; this one is part of both. */
    g_autoptr(Setup) unrecorded = setup_without_recording(unbuilt, error);
    return unrecorded ? export_setup(unrecorded, target->device, NULL, options, error) : NULL;
}
