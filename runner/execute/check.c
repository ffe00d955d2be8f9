/* A case on made-up devices: all that can be found wrong with it without a driver. */
#include "runner/build/limits.h"
#include "runner/execute/commands.h"
#include "runner/execute/execute.h"

enum {
    MAX_SUBGROUP_SIZE = 128,
    /* The first size tried, and the only one for a case that cannot tell. */
    USUAL_SUBGROUP_SIZE = 32,
};

typedef struct {
    const Case *test;
    GPtrArray *notes;
    bool is_met;    /* its requirements, on some device */
    bool evaluated; /* likewise */
    bool compiled;  /* for the backend in hand */
    GError *vacuous;
} Checker;

/* Turns an error that would be a skip into a note. */
static bool note_or_fail(Checker *checker, const Backend *backend, GError *cause, GError **error)
{
    if (g_error_matches(cause, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED) ||
        cause->domain == REFERENCE_ERROR) {
        g_ptr_array_add(checker->notes,
                        g_strdup_printf("%s would skip: %s", backend->name, cause->message));
        g_error_free(cause);
        return true;
    }
    if (cause->domain != SPEC_ERROR)
        g_prefix_error(&cause, "%s:%u: ", checker->test->spec->path, checker->test->spec->line);
    g_propagate_error(error, cause);
    return false;
}

static bool prepare_steps(const Setup *setup, GError **error)
{
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        if (!require_supported(shader, error))
            return false;
        g_autofree char *text = setup->facts.backend->prepare(&shader->program, NULL, NULL, error);
        if (!text)
            return false;
    }
    return true;
}

static bool dry_run(Checker *checker, const Setup *setup, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (commands_dry_run(setup, &cause)) {
        checker->evaluated = true;
        return true;
    }
    if (!g_error_matches(cause, SPEC_ERROR, SPEC_ERROR_VACUOUS)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (!checker->vacuous)
        checker->vacuous = g_steal_pointer(&cause);
    return true;
}

/* Sets `varies` to whether another subgroup size could show anything new. */
static bool check_device(Checker *checker, const Backend *backend, uint32_t size, bool regardless,
                         bool *varies, GError **error)
{
    DeviceInfo device = made_up_device(backend, size, regardless);
    Facts facts = facts_guess(backend, &device);
    facts.kernel.subgroup_size = size;
    g_autoptr(Setup) setup = setup_new(checker->test, &facts, regardless, NULL, error);
    if (!setup)
        return false;
    const Plan *plan = setup->plan;
    *varies = plan->unmet || (plan_varies(plan) && !plan->subgroup_size);
    if (plan->unmet && !regardless)
        return true;
    checker->is_met |= !plan->unmet;
    if (!checker->compiled && !prepare_steps(setup, error))
        return false;
    checker->compiled = true;
    bool is_known = checker->evaluated && !plan_varies(plan);
    return plan->commands->len == 0 || plan->unmet || is_known || dry_run(checker, setup, error);
}

static bool check_backend(Checker *checker, const Backend *backend, GError **error)
{
    bool varies;
    checker->compiled = false;
    if (!check_device(checker, backend, USUAL_SUBGROUP_SIZE, false, &varies, error))
        return false;
    for (uint32_t size = 1; varies && size <= MAX_SUBGROUP_SIZE; size *= 2) {
        bool ignored;
        if (size != USUAL_SUBGROUP_SIZE &&
            !check_device(checker, backend, size, false, &ignored, error))
            return false;
    }
    return true;
}

static bool check_regardless(Checker *checker, const Backend *backend, GError **error)
{
    bool varies;
    checker->compiled = false;
    return check_device(checker, backend, USUAL_SUBGROUP_SIZE, true, &varies, error);
}

static bool for_each_backend(Checker *checker,
                             bool (*action)(Checker *, const Backend *, GError **), GError **error)
{
    for (const Backend *const *backend = backends; *backend; backend++) {
        GError *cause = NULL;
        if (*backend == &reference_backend)
            continue;
        if (!action(checker, *backend, &cause) && !note_or_fail(checker, *backend, cause, error))
            return false;
    }
    return true;
}

bool case_check(const Case *test, GPtrArray *notes, GError **error)
{
    Checker checker = {test, notes};
    guint earlier_notes = notes->len;
    bool sound = for_each_backend(&checker, check_backend, error);
    /* No made-up device meets the requirements, but the kernel should compile all the same. */
    if (sound && !checker.is_met) {
        g_ptr_array_set_size(notes, (int)earlier_notes);
        sound = for_each_backend(&checker, check_regardless, error);
    }
    if (sound && checker.vacuous && !checker.evaluated) {
        g_propagate_error(error, checker.vacuous);
        return false;
    }
    g_clear_error(&checker.vacuous);
    return sound;
}
