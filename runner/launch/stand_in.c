#include "runner/launch/stand_in.h"

#include "runner/launch/dispatch.h"

G_STATIC_ASSERT(sizeof(Lane) == sizeof(ReferenceLane));

static bool add_kernel(StandIn *stand_in, const Setup *original, unsigned index, GError **error)
{
    Setup *setup = stand_in->setup;
    const Shader *own = original->shaders->pdata[index];
    const Step *step = &g_array_index(setup->plan->steps, Step, index);
    Shader *shader = shader_new_like(own, setup->plan, step, &setup->facts, error);
    if (!shader)
        return false;
    g_ptr_array_add(setup->shaders, shader);
    g_ptr_array_add(stand_in->kernels,
                    reference_backend.build(&stand_in->device, &shader->program, error));
    return true;
}

/* What the last kernel showed is worth more than a report, where the two reports are alike. */
static uint32_t likely_size(const Setup *setup, Observed observed, unsigned step)
{
    uint32_t last = 0;
    uint32_t own = 0;
    if (observed.kernels) {
        last = observed.kernels[setup->shaders->len - 1]->info.subgroup_size;
        own = observed.kernels[step]->info.subgroup_size;
    }
    if (own && (own != last || !observed.lanes))
        return own;
    return observed.lanes ? observed.lanes->size : setup->facts.kernel.subgroup_size;
}

StandIn *stand_in_new(const Setup *setup, Observed observed, GError **error)
{
    g_autoptr(StandIn) stand_in = g_new0(StandIn, 1);
    stand_in->info = reference_device_info(likely_size(setup, observed, setup->shaders->len - 1));
    stand_in->device.info = stand_in->info;
    stand_in->setup = setup_borrow(setup, &(Facts){&reference_backend, stand_in->info});
    stand_in->kernels = g_ptr_array_new_with_free_func((GDestroyNotify)reference_backend.release);
    stand_in->exchange =
        (ReferenceExchange){(const ReferenceLane *)observed.lanes, .tracks_variation = true};
    for (guint n = 0; n < setup->shaders->len; n++) {
        if (!add_kernel(stand_in, setup, n, error))
            return NULL;
        uint32_t required = ((const Shader *)setup->shaders->pdata[n])->program.subgroup_size;
        ((Kernel *)stand_in->kernels->pdata[n])->info.subgroup_size =
            required ? required : likely_size(setup, observed, n);
    }
    return g_steal_pointer(&stand_in);
}

void stand_in_free(StandIn *stand_in)
{
    if (!stand_in)
        return;
    reference_exchange_clear(&stand_in->exchange);
    g_ptr_array_unref(stand_in->kernels);
    setup_free(stand_in->setup);
    device_info_free(stand_in->info);
    g_free(stand_in);
}

void stand_in_blame_spec(GError *error)
{
    if (!g_error_matches(error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED))
        return;
    g_prefix_error(&error, "the kernel has no right answer: ");
    error->domain = SPEC_ERROR;
    error->code = SPEC_ERROR_KERNEL;
}

static void fill_initial(void *memories, size_t index, uint8_t *bytes)
{
    memory_copy_initial(&g_array_index((GArray *)memories, Memory, index), bytes);
}

static void leave(G_GNUC_UNUSED void *context, G_GNUC_UNUSED const uint8_t *const *bytes)
{
}

StandIn *stand_in_run(const Setup *setup, GArray *memories, Observed observed, GError **error)
{
    g_autoptr(StandIn) stand_in = stand_in_new(setup, observed, error);
    if (!stand_in)
        return NULL;
    stand_in->exchange.partition_varies =
        !observed.lanes && (setup->is_unrecorded || setup_records_lanes(setup));
    g_autoptr(GPtrArray) pool = pool_new();
    Job job = dispatch_job(&(Submission){stand_in->setup, (Kernel *const *)stand_in->kernels->pdata,
                                         memories, 0, setup->shaders->len, &stand_in->exchange},
                           pool);
    job.fill = fill_initial;
    job.inspect = leave;
    job.context = memories;
    if (reference_backend.execute(&stand_in->device, &job, error))
        return g_steal_pointer(&stand_in);
    stand_in_blame_spec(error ? *error : NULL);
    return NULL;
}
