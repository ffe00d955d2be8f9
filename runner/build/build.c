#include "runner/build/build.h"

#include "backends/reference.h"
#include "runner/build/limits.h"

enum {
    MAX_SETUPS = 4
};

Build *build_new(const Case *test, const Target *target, bool alone)
{
    Build *build = g_new(Build, 1);
    *build = (Build){
        .test = test,
        .target = target,
        /* The reference's kernels know the lines that they came from. */
        .alone = alone || !target->kernels || target->backend == &reference_backend,
        .setups = g_ptr_array_new_with_free_func((GDestroyNotify)setup_free),
        .built = kernel_cache_new(target->backend),
        .kernels = g_ptr_array_new(),
    };
    return build;
}

void build_free(Build *build)
{
    if (!build)
        return;
    g_ptr_array_unref(build->kernels);
    if (!build->alone)
        kernel_cache_take(build->target->kernels, build->built);
    kernel_cache_free(build->built);
    g_ptr_array_unref(build->setups);
    g_free(build);
}

static Kernel *build_kernel(Build *build, Shader *shader, GError **error)
{
    const Target *target = build->target;
    Kernel *kernel = kernel_cache_find(build->built, shader);
    if (kernel)
        return kernel;
    if (!build->alone && (kernel = kernel_cache_find(target->kernels, shader))) {
        build->shares = true;
        return kernel;
    }
    Program program = shader->program;
    program.alone = build->alone;
    IN_STAGE(STAGE_DRIVER);
    kernel = target->backend->build(target->device, &program, error);
    if (kernel) {
        kernel_cache_add(build->built, shader, kernel);
        build->shares |= kernel->info.is_shared;
    }
    return kernel;
}

static bool build_steps(Build *build, const Setup *setup, GError **error)
{
    g_ptr_array_set_size(build->kernels, 0);
    for (guint n = 0; n < setup->shaders->len; n++) {
        Kernel *kernel = build_kernel(build, setup->shaders->pdata[n], error);
        if (!kernel)
            return false;
        g_ptr_array_add(build->kernels, kernel);
    }
    return true;
}

static bool same_facts(const KernelInfo *a, const KernelInfo *b)
{
    return a->max_group_size == b->max_group_size && a->shared_bytes == b->shared_bytes &&
           a->subgroup_size == b->subgroup_size;
}

const Setup *build_settle(Build *build, GError **error)
{
    Facts facts = facts_guess(build->target->backend, build->target->device->info);
    while (build->setups->len < MAX_SETUPS) {
        Setup *setup = setup_new(build->test, &facts, false, build->includes, error);
        if (!setup)
            return NULL;
        g_ptr_array_add(build->setups, setup);
        if (setup->shaders->len == 0)
            return setup;
        if (!require_device(setup, error) || !build_steps(build, setup, error))
            return NULL;
        const Kernel *last = build->kernels->pdata[build->kernels->len - 1];
        if (!setup->plan->reads_kernel ||
            (facts.kernel_is_built && same_facts(&facts.kernel, &last->info)))
            return setup;
        facts.kernel = last->info;
        facts.kernel_is_built = true;
    }
    backend_skip(error, "the kernel's facts change whenever the case is fitted to them");
    return NULL;
}

const Setup *build_without_recording(Build *build, const Setup *recorded, GError **error)
{
    Setup *setup = setup_without_recording(recorded, error);
    if (!setup)
        return NULL;
    g_ptr_array_add(build->setups, setup);
    if (!build_steps(build, setup, error))
        return NULL;
    const Kernel *last = build->kernels->pdata[build->kernels->len - 1];
    if (setup->plan->reads_kernel && !same_facts(&setup->facts.kernel, &last->info)) {
        backend_skip(error, "the kernel's facts are not those that the case has read");
        return NULL;
    }
    return require_kernel(setup_last_shader(setup), &last->info, error) ? setup : NULL;
}
