#include "runner/kernel/setup.h"

#include "runner/load/loader.h"

Setup *setup_new(const Case *test, const Facts *facts, bool regardless, GHashTable *includes,
                 GError **error)
{
    g_autoptr(Setup) setup = g_new(Setup, 1);
    *setup = (Setup){*facts, case_plan(test, facts, regardless, includes, error),
                     g_ptr_array_new_with_free_func((GDestroyNotify)shader_unref)};
    if (!setup->plan)
        return NULL;
    for (guint n = 0; n < setup->plan->steps->len; n++) {
        const Step *step = &g_array_index(setup->plan->steps, Step, n);
        Shader *shader = shader_new(setup->plan, step, facts, includes, error);
        if (!shader)
            return NULL;
        g_ptr_array_add(setup->shaders, shader);
    }
    return g_steal_pointer(&setup);
}

Setup *setup_borrow(const Setup *other, const Facts *facts)
{
    Setup *setup = g_new(Setup, 1);
    *setup =
        (Setup){*facts, other->plan, g_ptr_array_new_with_free_func((GDestroyNotify)shader_unref),
                .borrows_plan = true};
    return setup;
}

Setup *setup_without_recording(const Setup *recorded, GError **error)
{
    Plan *plan = recorded->plan;
    Shader *last = shader_new_unrecorded(plan, plan_last_step(plan), &recorded->facts, error);
    if (!last)
        return NULL;
    Setup *setup = setup_borrow(recorded, &recorded->facts);
    setup->is_unrecorded = true;
    for (guint n = 0; n + 1 < recorded->shaders->len; n++)
        g_ptr_array_add(setup->shaders, shader_ref(recorded->shaders->pdata[n]));
    g_ptr_array_add(setup->shaders, last);
    return setup;
}

void setup_free(Setup *setup)
{
    if (!setup)
        return;
    if (!setup->borrows_plan)
        plan_free(setup->plan);
    g_ptr_array_unref(setup->shaders);
    g_free(setup);
}

const Shader *setup_last_shader(const Setup *setup)
{
    return setup->shaders->pdata[setup->shaders->len - 1];
}

bool setup_records_lanes(const Setup *setup)
{
    return setup->shaders->len && setup_last_shader(setup)->variant.records_lanes;
}

Access setup_access(const Setup *setup, unsigned buffer)
{
    /* What a kernel does through an address is not known. */
    bool is_addressed = ((Buffer *)setup->plan->buffers->pdata[buffer])->addressed;
    Access access = is_addressed ? ACCESS_READS | ACCESS_WRITES | ACCESS_STORES_WHOLE : 0;
    for (guint n = 0; n < setup->shaders->len; n++)
        access |= ((Shader *)setup->shaders->pdata[n])->access[buffer];
    return access;
}

FeatureSet setup_promises(const Setup *setup)
{
    FeatureSet by_modes = setup->shaders->len ? ~(FeatureSet)0 : 0;
    for (guint n = 0; n < setup->shaders->len; n++)
        by_modes &= ((Shader *)setup->shaders->pdata[n])->requirements.promises;
    return setup->facts.device->features | by_modes;
}

DeviceInfo made_up_device(const Backend *backend, uint32_t subgroup_size, bool reports_all)
{
    bool reports_size = reports_all || backend->usual.reports_subgroup_size;
    uint32_t max_groups = backend->usual.max_groups;
    return (DeviceInfo){
        .features = FEATURE_BIT(FEATURE_COUNT) - 1,
        .limits =
            {
                [LIMIT_MAX_GROUP_SIZE] = 1024,
                [LIMIT_MAX_LOCAL_X] = 1024,
                [LIMIT_MAX_LOCAL_Y] = 1024,
                [LIMIT_MAX_LOCAL_Z] = 64,
                [LIMIT_MAX_GROUPS_X] = max_groups,
                [LIMIT_MAX_GROUPS_Y] = max_groups,
                [LIMIT_MAX_GROUPS_Z] = max_groups,
                [LIMIT_MAX_SHARED_BYTES] = 32768,
                [LIMIT_MAX_STORAGE_BYTES] = 1 << 27,
                [LIMIT_MAX_UNIFORM_BYTES] = 65536,
                [LIMIT_MAX_ALLOCATION_BYTES] = 1 << 30,
                [LIMIT_MAX_VALUE_BYTES] = 128,
                [LIMIT_MAX_STORAGE_BUFFERS] = 32,
                [LIMIT_MAX_UNIFORM_BUFFERS] = 8,
                [LIMIT_STORAGE_ALIGNMENT] = 256,
                [LIMIT_UNIFORM_ALIGNMENT] = 256,
                [LIMIT_SUBGROUP_SIZE] = reports_size ? subgroup_size : 0,
                [LIMIT_REQUIRED_SUBGROUP_SIZES] = subgroup_size,
                [LIMIT_MAX_REQUIRED_SUBGROUPS] = 1024,
                [LIMIT_SPIRV_VERSION] = 0x10600,
                [LIMIT_API_VERSION] = backend->usual.api_version,
            },
    };
}
