/* A script's commands, as the plan's. */
#include <string.h>

#include "runner/load/amber/planner.h"

static bool add_launch(Planner *planner, const Action *action, GError **error)
{
    plan_add_launch(planner->plan, planner->plan->steps->len);
    return launch_add_step(planner, action, error);
}

/* Probes that follow one another on one buffer are one check, which then has one picture. */
static Check *find_probes(Plan *plan, unsigned buffer)
{
    for (guint n = plan->commands->len; n-- > 0;) {
        const Command *command = &g_array_index(plan->commands, Command, n);
        Check *check = command->kind == COMMAND_CHECK ? plan->checks->pdata[command->index] : NULL;
        if (!check || !check->probes)
            break;
        if (check->buffer == buffer)
            return check;
    }
    return plan_add_check(plan, buffer, EXPECT_PROBES);
}

static bool add_probes(Planner *planner, const Action *action, GError **error)
{
    Plan *plan = planner->plan;
    size_t size = planner->storages[action->buffer].size;
    Check *check = find_probes(plan, storage_use(planner, action->buffer));
    const Buffer *buffer = plan->buffers->pdata[check->buffer];
    const Wording *wording =
        comparison_wording(action->relation, action->tolerance, plan->scope->pool);
    for (size_t n = 0; n < action->values.count; n++) {
        Probe probe = comparison_probe(action->relation, action->tolerance,
                                       format_kind(&action->format, n), action->values.numbers[n]);
        probe.wording = wording;
        probe.offset = action->offset + format_offset(&action->format, n);
        probe.line = action->place.line;
        size_t bytes = scalar_info[probe.kind].size;
        if (probe.offset + bytes > size)
            return snippet_fail(&action->place, error, SPEC_ERROR_VALUE,
                                "value %zu is at byte %zu, and %s has %zu bytes", n + 1,
                                probe.offset, buffer->name->text, size);
        if (probe.offset % buffer->stride + bytes > buffer->stride)
            return backend_skip(
                error, "crosslane does not support a probe that spans two elements of %s (line %u)",
                buffer->name->text, probe.line);
        g_array_append_val(check->probes, probe);
    }
    return true;
}

static bool require_same_size(const Planner *planner, const Action *action, GError **error)
{
    size_t size = planner->storages[action->buffer].size;
    size_t other = planner->storages[action->other].size;
    return size == other ||
           snippet_fail(&action->place, error, SPEC_ERROR_VALUE, "%s has %zu bytes, and %s has %zu",
                        buffer_at(planner, action->buffer)->name->text, size,
                        buffer_at(planner, action->other)->name->text, other);
}

/* REPEAT makes it easy to ask for more than the host can do within any timeout. */
static bool charge_pass(Planner *planner, const Action *action, GError **error)
{
    planner->passed_bytes += planner->storages[action->buffer].size;
    return planner->passed_bytes <= MAX_PASSED_BYTES ||
           snippet_fail(&action->place, error, SPEC_ERROR_LIMIT,
                        "copies and comparisons of buffers cover more than the limit of %d GiB",
                        (int)(MAX_PASSED_BYTES >> 30));
}

static bool add_comparison(Planner *planner, const Action *action, GError **error)
{
    const Format *format = &action->format;
    if (!format_equal(format, &buffer_at(planner, action->other)->format))
        return snippet_fail(&action->place, error, SPEC_ERROR_VALUE,
                            "the two buffers differ in type or layout");
    if (action->distance == DISTANCE_HISTOGRAM && (format->plain != type_vector(SCALAR_UINT8, 4)))
        return snippet_fail(&action->place, error, SPEC_ERROR_VALUE,
                            "histograms need elements of four unsigned bytes");
    if (!(action->tolerance.amount >= 0))
        return snippet_fail(&action->place, error, SPEC_ERROR_VALUE,
                            "a tolerance must not be negative or NaN");
    unsigned buffer = storage_use(planner, action->buffer);
    Likeness likeness = {storage_use(planner, action->other),
                         action->distance,
                         (double)float_round(SCALAR_FLOAT32, action->tolerance.amount),
                         format->slots,
                         format->slot_count,
                         format->stride,
                         action->place.line};
    plan_add_check(planner->plan, buffer, EXPECT_BUFFER)->likeness = likeness;
    return require_same_size(planner, action, error) && charge_pass(planner, action, error);
}

static bool add_copy(Planner *planner, const Action *action, GError **error)
{
    unsigned source = storage_use(planner, action->other);
    plan_add_copy(planner->plan, source, storage_use(planner, action->buffer));
    planner->storages[action->buffer].may_change = true;
    return require_same_size(planner, action, error) && charge_pass(planner, action, error);
}

/* Whole elements are written, with zeros for their padding. */
static void store_values(const Action *action, uint8_t *bytes)
{
    const Format *format = &action->format;
    memset(bytes, 0, action->values.count / format->slot_count * format->stride);
    for (size_t n = 0; n < action->values.count; n++)
        format_store(format, n, action->values.numbers[n], bytes);
}

/* Up to the end of the last whole element, or of the last value if that is later. */
static size_t written_bytes(const Action *action)
{
    const Format *format = &action->format;
    size_t last = action->values.count - 1;
    return action->values.count % format->slot_count
               ? format_offset(format, last) + scalar_info[format_kind(format, last)].size
               : format_bytes(format, action->values.count);
}

/* Until some command has used the buffer, a write only changes what it starts with. */
static bool add_write(Planner *planner, const Action *action, GError **error)
{
    const Storage *storage = &planner->storages[action->buffer];
    bool is_initial = storage->index < 0;
    size_t size = written_bytes(action);
    uint8_t *bytes = is_initial ? storage->bytes + action->offset
                                : planner_allocate(planner, &action->place, size, error);
    if (!bytes)
        return false;
    store_values(action, bytes);
    if (!is_initial)
        plan_add_write(planner->plan, storage->index, action->offset, bytes, size);
    return true;
}

static bool set_push_constants(Planner *planner, const Action *action, GError **error)
{
    size_t end = action->offset + written_bytes(action);
    if (end > MAX_PUSH_CONSTANT_BYTES)
        return snippet_fail(&action->place, error, SPEC_ERROR_LIMIT,
                            "the push constants take more than the limit of %d bytes",
                            MAX_PUSH_CONSTANT_BYTES);
    store_values(action, planner->push_constants + action->offset);
    planner->push_constant_size = MAX(planner->push_constant_size, end);
    return true;
}

static bool (*const handlers[])(Planner *, const Action *, GError **) = {
    [ACTION_LAUNCH] = add_launch, [ACTION_PROBE] = add_probes, [ACTION_COMPARE] = add_comparison,
    [ACTION_COPY] = add_copy,     [ACTION_WRITE] = add_write,  [ACTION_PUSH] = set_push_constants,
};

/* As in Amber, a shader must compile even if its pipeline is never run. */
static bool compile_idle_pipelines(Planner *planner, GError **error)
{
    const Script *script = planner->script;
    g_autoptr(GHashTable) launched = g_hash_table_new(NULL, NULL);
    for (guint n = 0; n < script->actions->len; n++)
        g_hash_table_add(launched, (void *)g_array_index(script->actions, Action, n).pipeline);
    for (guint n = 0; n < script->pipelines->len; n++) {
        const Pipeline *pipeline = script->pipelines->pdata[n];
        g_autoptr(GError) cause = NULL;
        if (g_hash_table_contains(launched, pipeline) ||
            launch_compile(planner, &(Action){.pipeline = pipeline}, &cause) ||
            g_error_matches(cause, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED))
            continue;
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    return true;
}

/* A script without a launch still tests the driver's compiler. */
static bool only_build(Planner *planner, GError **error)
{
    const GPtrArray *pipelines = planner->script->pipelines;
    if (!pipelines->len || planner->plan->checks->len)
        return backend_skip(error,
                            "the script launches nothing, so it says nothing about a device");
    g_array_set_size(planner->plan->commands, 0);
    planner->plan->unchecked =
        "the script launches and checks nothing, so its pipelines are only built";
    for (guint n = 0; n < pipelines->len; n++) {
        const Pipeline *pipeline = pipelines->pdata[n];
        if (!launch_add_step(
                planner, &(Action){ACTION_LAUNCH, *pipeline->name, pipeline, .groups = {1, 1, 1}},
                error))
            return false;
    }
    return true;
}

bool script_plan(const Script *script, Plan *plan, const Facts *facts, GError **error)
{
    g_autofree Storage *storages = g_new0(Storage, script->buffers->len);
    g_autoptr(GHashTable) shaders =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)own_shader_free);
    Planner planner = {plan, script, facts, storages, .shaders = shaders};
    if (!storages_fill(&planner, error))
        return false;
    for (guint n = 0; n < script->actions->len; n++) {
        const Action *action = &g_array_index(script->actions, Action, n);
        if (!handlers[action->kind](&planner, action, error))
            return false;
    }
    if (!plan->checks->len)
        plan->unchecked =
            "the script checks nothing, so only the launches and the guard bands are checked";
    if (script->launch_count ? !compile_idle_pipelines(&planner, error)
                             : !only_build(&planner, error))
        return false;
    launch_settle_ranges(plan);
    return true;
}
