#include "shaders/reference/reference.h"

#include <math.h>

#include "shaders/common/stage.h"
#include "shaders/reference/findings.h"
#include "shaders/reference/flow.h"
#include "shaders/reference/memory/contention.h"
#include "shaders/reference/memory/stray.h"

G_DEFINE_QUARK(crosslane - reference - error, reference_error)

void reference_free(Reference *run)
{
    if (!run)
        return;
    g_ptr_array_unref(run->codes);
    g_ptr_array_unref(run->buffers);
    g_array_unref(run->sites);
    g_array_unref(run->group_epochs);
    g_array_unref(run->first_groups);
    g_hash_table_unref(run->heirs);
    g_clear_error(&run->error);
    g_free(run);
}

static void for_each_memory(Workgroup *group, void (*visit)(Workgroup *group, Memory *memory))
{
    const GPtrArray *variables = group->code->variables;
    for (unsigned n = 0; n < variables->len; n++) {
        const Variable *variable = variables->pdata[n];
        if (variable->memory)
            visit(group, variable->memory);
    }
}

static void end_memory(Workgroup *group, Memory *memory)
{
    stray_settle(group, memory);
    memory->is_written = false;
    memory_forget_witnesses(memory);
    if (memory->is_shared)
        memory_forget(memory);
}

/* Expectations follow the groups that the spec states, so the buffer must agree with it. */
static void check_indirect(Reference *run, const ReferenceLaunch *launch)
{
    const uint32_t *groups = launch->groups;
    uint32_t read[3];
    memcpy(read, launch->indirect, sizeof read);
    if (memcmp(read, groups, sizeof read) != 0)
        g_set_error(
            &run->error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED,
            "an indirect launch reads %u x %u x %u groups, and is said to have %u x %u x %u",
            read[0], read[1], read[2], groups[0], groups[1], groups[2]);
}

static void run_launch(Reference *run, const Code *code)
{
    const uint32_t *groups = code->launch.groups;
    if (code->launch.indirect)
        check_indirect(run, &code->launch);
    g_autoptr(Workgroup) group = workgroup_new(run, code);
    g_array_append_val(run->first_groups, run->group_epochs->len);
    for (unsigned n = 0; n < run->sites->len; n++) {
        const Site *site = &group->sites[n];
        if (site->code == code && site->writes)
            site->variable->memory->is_written = true;
    }
    for (uint32_t n = 0; n < groups[0] * groups[1] * groups[2] && !run->error; n++) {
        workgroup_start(group, n);
        flow_run(group);
    }
    for_each_memory(group, end_memory);
    contention_settle(group);
}

static void run_pass(Reference *run)
{
    run->needs_pass = false;
    g_array_set_size(run->group_epochs, 0);
    g_array_set_size(run->first_groups, 0);
    for (unsigned n = 0; n < run->codes->len && !run->error; n++)
        run_launch(run, run->codes->pdata[n]);
}

/*
 * That an atomic's result varies shows only when a later invocation contends for it. Values are the
 * same in each pass, so the job runs again until it has known that of all of them from the start.
 */
static void run_passes(Reference *run)
{
    g_autoptr(GPtrArray) initial = g_ptr_array_new_with_free_func(g_free);
    bool may_repeat = false;
    for (unsigned n = 0; run->tracks_variation && n < run->codes->len; n++)
        may_repeat |= ((const Code *)run->codes->pdata[n])->has_atomics;
    for (unsigned n = 0; may_repeat && n < run->buffers->len; n++) {
        const Memory *memory = run->buffers->pdata[n];
        g_ptr_array_add(initial, g_memdup2(memory->bytes, memory->size));
    }
    for (run_pass(run); run->needs_pass && !run->error; run_pass(run)) {
        for (unsigned n = 0; n < initial->len; n++) {
            Memory *memory = run->buffers->pdata[n];
            if (memory->size)
                memcpy(memory->bytes, initial->pdata[n], memory->size);
            memory_forget(memory);
        }
    }
}

static bool limit_records(const Reference *run, GError **error)
{
    g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
    size_t scalars = 0;
    for (unsigned n = 0; n < run->sites->len; n++) {
        const Site *site = &g_array_index(run->sites, Site, n);
        if (site->writes && g_hash_table_add(written, site->variable->memory))
            scalars += memory_cell_count(site->variable->memory);
    }
    if (scalars > REFERENCE_MAX_SCALARS)
        g_set_error(error, REFERENCE_ERROR, REFERENCE_ERROR_LIMIT,
                    "the buffers that are written have %zu scalars, and the reference takes %d",
                    scalars, REFERENCE_MAX_SCALARS);
    return scalars <= REFERENCE_MAX_SCALARS;
}

static bool prepare(Reference *run, const ReferenceJob *job, GError **error)
{
    size_t total = 0;
    for (size_t n = 0; n < job->buffer_count; n++) {
        total += job->buffers[n].size;
        g_ptr_array_add(run->buffers, memory_borrow(&job->buffers[n]));
    }
    if (total > REFERENCE_MAX_BYTES) {
        g_set_error(error, REFERENCE_ERROR, REFERENCE_ERROR_LIMIT,
                    "the buffers have %zu bytes, and the reference takes %d", total,
                    REFERENCE_MAX_BYTES);
        return false;
    }
    for (size_t n = 0; n < job->launch_count; n++) {
        Code *code = code_lower(&job->launches[n], run->buffers, run->sites, error);
        if (!code)
            return false;
        code->ordinal = job->launch_count > 1 ? n + 1 : 0;
        g_ptr_array_add(run->codes, code);
    }
    return limit_records(run, error);
}

Reference *reference_run(const ReferenceJob *job, GError **error)
{
    IN_STAGE(STAGE_REFERENCE);
    g_autoptr(Reference) run = g_new(Reference, 1);
    *run = (Reference){
        .buffers = g_ptr_array_new_with_free_func((GDestroyNotify)memory_free),
        .codes = g_ptr_array_new_with_free_func((GDestroyNotify)code_free),
        .sites = g_array_new(false, false, sizeof(Site)),
        .tracks_variation = job->tracks_variation,
        .heirs = contention_heirs_new(),
        .work_left = job->work ? job->work : REFERENCE_DEFAULT_WORK,
        .group_epochs = g_array_new(false, false, sizeof(uint32_t)),
        .first_groups = g_array_new(false, false, sizeof(unsigned)),
    };
    if (!prepare(run, job, error))
        return NULL;
    run_passes(run);
    if (run->error) {
        g_propagate_error(error, g_steal_pointer(&run->error));
        return NULL;
    }
    return g_steal_pointer(&run);
}

/* What the cells of one scalar hold together. */
typedef struct {
    Taint taint;
    PastAccess store; /* of the cell with that taint */
    bool is_written;
    bool has_bound;
    bool is_one_float;
} Cells;

static Cells read_cells(const Memory *memory, size_t offset, size_t size)
{
    Cells cells = {.is_one_float = memory->bounds != NULL};
    size_t last = (offset + size - 1) >> memory->cell_shift;
    for (size_t cell = offset >> memory->cell_shift; cell <= last; cell++) {
        if (memory->taints && memory->taints[cell] > cells.taint) {
            cells.taint = memory->taints[cell];
            cells.store = memory_last_write(memory, cell);
        }
        cells.is_written |= memory_last_write(memory, cell).epoch != 0;
        if (!memory->bounds)
            continue;
        const Bound *bound = &memory->bounds[cell];
        cells.has_bound |= bound->chain != CHAIN_NONE;
        cells.is_one_float &= bound->chain && bound->width == size * 8;
    }
    return cells;
}

ReferenceScalar reference_scalar(const Reference *run, size_t buffer, size_t offset, size_t size,
                                 bool is_float)
{
    const Memory *memory = run->buffers->pdata[buffer];
    Cells cells = read_cells(memory, offset, size);
    if (cells.taint)
        return (ReferenceScalar){taint_is_undefined(cells.taint) ? REFERENCE_UNDEFINED
                                                                 : REFERENCE_VARIES};
    if (!cells.has_bound)
        return (ReferenceScalar){cells.is_written ? REFERENCE_EXACT : REFERENCE_UNWRITTEN};
    if (!is_float || !cells.is_one_float)
        return (ReferenceScalar){REFERENCE_VARIES};
    Bound bound = bound_settle(memory->bounds[offset >> memory->cell_shift]);
    return (ReferenceScalar){isinf(bound.mass) ? REFERENCE_UNBOUNDED : REFERENCE_BOUNDED, bound.low,
                             bound.high};
}

bool reference_may_be_undefined(const Reference *run, size_t buffer)
{
    return ((const Memory *)run->buffers->pdata[buffer])->taints;
}

bool reference_may_wait(const Reference *run)
{
    return run->may_wait;
}

const char *reference_guess(const Reference *run)
{
    return run->guess;
}

char *reference_explain(const Reference *run, size_t buffer, size_t offset, size_t size)
{
    Cells cells = read_cells(run->buffers->pdata[buffer], offset, size);
    return cells.taint ? finding_explain(run, cells.taint, cells.store)
                       : g_strdup("the rounding of a float");
}
