/* A script is one case. It is read to find what is wrong with it, and again for each plan. */
#include "runner/load/amber/planner.h"
#include "runner/load/amber/requirements.h"
#include "runner/load/files.h"
#include "runner/load/loader.h"

static bool has_suffix(const char *path)
{
    return has_extension(path, ".amber") || has_extension(path, ".vkscript") ||
           has_extension(path, ".vk_shader_test");
}

static bool load(Spec *spec, GError **error)
{
    static const char *const tags[] = {"amber", NULL};
    g_autoptr(GPtrArray) pool = pool_new();
    g_autoptr(GError) cause = NULL;
    g_autoptr(Script) script = script_read(spec->path, spec->text, pool, &cause);
    if (!script && cause->domain == SPEC_ERROR) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    /* One test is often kept in both languages, under one name. */
    bool keeps_suffix = has_extension(spec->path, ".vkscript");
    g_autofree char *name = g_strconcat(spec->name, keeps_suffix ? ".vkscript" : "", NULL);
    spec_add_case(spec, name, NULL)->tags = tags;
    spec->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, spec->text, -1);
    return true;
}

static bool plan_case(Plan *plan, const Case *test, const Facts *facts, bool regardless,
                      GError **error)
{
    Pool *pool = plan->scope->pool;
    g_autoptr(Script) script = script_read(test->spec->path, test->spec->text, pool, error);
    if (!script)
        return false;
    plan->unmet = pool_own(pool, requirements_find_unmet(script, facts));
    return (plan->unmet && !regardless) || script_plan(script, plan, facts, error);
}

const Loader amber_loader = {has_suffix, NULL, load, plan_case, MAX_SCRIPT_BYTES};
