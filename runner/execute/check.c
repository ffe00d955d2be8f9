/* A case on made-up devices: all that can be found wrong with it without a driver. */
#include "runner/execute/execute.h"
#include "runner/execute/fit.h"
#include "runner/execute/trial.h"

enum {
    MAX_SUBGROUP_SIZE = 128,
    /* The first size tried, and the only one for a case that cannot tell. */
    USUAL_SUBGROUP_SIZE = 32,
};

typedef struct {
    const Case *test;
    GPtrArray *notes;
    bool evaluated; /* on some device */
    bool compiled;  /* for the backend in hand */
    GError *vacuous;
} Check;

/* Turns an error that would be a skip into a note. */
static bool note_or_fail(Check *check, const Backend *backend, GError *cause, GError **error)
{
    if (g_error_matches(cause, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED)) {
        g_ptr_array_add(check->notes,
                        g_strdup_printf("%s would skip: %s", backend->name, cause->message));
        g_error_free(cause);
        return true;
    }
    if (cause->domain != SPEC_ERROR)
        g_prefix_error(&cause, "%s:%u: ", check->test->spec->path,
                       check->test->spec->document->line);
    g_propagate_error(error, cause);
    return false;
}

static bool prepare_steps(const Setup *setup, GError **error)
{
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        if (!fit_crosslane(shader, error))
            return false;
        g_autofree char *text = setup->facts.backend->prepare(&shader->program, NULL, NULL, error);
        if (!text)
            return false;
    }
    return true;
}

static bool rehearse(Check *check, const Setup *setup, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (trial_rehearse(setup, &cause)) {
        check->evaluated = true;
        return true;
    }
    if (!g_error_matches(cause, SPEC_ERROR, SPEC_ERROR_VACUOUS)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (!check->vacuous)
        check->vacuous = g_steal_pointer(&cause);
    return true;
}

/* Sets `varies` to whether another subgroup size could show anything new. */
static bool check_device(Check *check, const Backend *backend, uint32_t size, bool regardless,
                         bool *varies, GError **error)
{
    DeviceInfo device = made_up_device(backend, size);
    Facts facts = facts_guess(backend, &device);
    facts.kernel.subgroup_size = size;
    g_autoptr(Setup) setup = setup_new(check->test, &facts, regardless, error);
    if (!setup)
        return false;
    const Plan *plan = setup->plan;
    *varies = plan->unmet || (plan_varies(plan) && !plan->subgroup_size);
    if (plan->unmet && !regardless)
        return true;
    if (!check->compiled && !prepare_steps(setup, error))
        return false;
    check->compiled = true;
    bool is_known = check->evaluated && !plan_varies(plan);
    return plan->builtin || plan->unmet || plan->goal != GOAL_VALUES || is_known ||
           rehearse(check, setup, error);
}

static bool check_backend(Check *check, const Backend *backend, GError **error)
{
    bool varies;
    check->compiled = false;
    if (!check_device(check, backend, USUAL_SUBGROUP_SIZE, false, &varies, error))
        return false;
    for (uint32_t size = 1; varies && size <= MAX_SUBGROUP_SIZE; size *= 2) {
        bool ignored;
        if (size != USUAL_SUBGROUP_SIZE &&
            !check_device(check, backend, size, false, &ignored, error))
            return false;
    }
    /* No made-up device meets the requirements, but the kernel should compile all the same. */
    return check->compiled ||
           check_device(check, backend, USUAL_SUBGROUP_SIZE, true, &varies, error);
}

bool case_check(const Case *test, GPtrArray *notes, GError **error)
{
    Check check = {test, notes};
    bool sound = true;
    for (const Backend *const *backend = backends; sound && *backend; backend++) {
        GError *cause = NULL;
        sound =
            check_backend(&check, *backend, &cause) || note_or_fail(&check, *backend, cause, error);
    }
    if (sound && check.vacuous && !check.evaluated) {
        g_propagate_error(error, check.vacuous);
        return false;
    }
    g_clear_error(&check.vacuous);
    return sound;
}
