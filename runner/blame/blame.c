#include "runner/blame/blame.h"

#include "runner/blame/leeway.h"
#include "runner/evidence/portrait.h"
#include "runner/evidence/witness.h"
#include "runner/execute/commands.h"
#include "runner/load/loader.h"
#include "runner/result/match.h"

G_GNUC_PRINTF(3, 4) static void conclude(Outcome *outcome, Blame blame, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    outcome->blame = blame;
    g_string_vprintf(outcome->blame_reason, format, arguments);
    va_end(arguments);
}

/* Why the reference cannot speak of what the device ran, or NULL. */
static const char *find_obstacle(const Setup *setup)
{
    if (setup->plan->builtin)
        return "the case tests the API's own calls";
    for (guint n = 0; n < setup->shaders->len; n++) {
        if (((const Shader *)setup->shaders->pdata[n])->program.language == LANGUAGE_OPENCL_C)
            return "the reference does not run OpenCL C";
    }
    return setup->plan->commands->len ? NULL : "the case launches nothing";
}

/* A failure, and all that is known of the run that it came from. */
typedef struct {
    const Case *test;
    const Setup *setup;
    const Result *failure;
    const Lane *lanes;  /* or NULL */
    bool size_is_known; /* of the subgroups */
} Inquiry;

static bool uses_subgroups(const Shader *shader)
{
    return shader->requirements.features & FEATURE_BIT(FEATURE_SUBGROUPS);
}

/* Nothing promises that these are formed in order, or at the size of the last step's. */
static bool has_unobserved_subgroups(const Inquiry *inquiry)
{
    for (guint n = 0; n < inquiry->setup->shaders->len; n++) {
        const Shader *shader = inquiry->setup->shaders->pdata[n];
        if (uses_subgroups(shader) &&
            !(shader->variant.records_lanes && inquiry->failure->subgroup_size))
            return true;
    }
    return false;
}

/* The case's first requirement that only a promise beyond the reference's meets, or NULL. */
static char *find_unmet(const Inquiry *inquiry)
{
    Facts facts = inquiry->setup->facts;
    DeviceInfo device = *facts.device;
    device.features &= ~REFERENCE_LACKS;
    facts.device = &device;
    g_autoptr(Plan) plan = case_plan(inquiry->test, &facts, false, NULL, NULL);
    return plan ? g_strdup(plan->unmet) : NULL;
}

/* Whether the reference runs to its end, and meets the expectation. */
static bool stand_in_passes(StandIn *stand_in)
{
    g_autoptr(Outcome) own = outcome_new();
    g_autoptr(GError) error = NULL;
    commands_run_stand_in(stand_in, own, &error);
    return !error && own->status != STATUS_FAIL;
}

static bool passes_with(const Inquiry *inquiry, Observed observed)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(StandIn) stand_in = stand_in_new(inquiry->setup, observed, &error);
    return stand_in && stand_in_passes(stand_in);
}

/* Unlike Vulkan, OpenCL has rules for forming subgroups, and the reference copies the device's. */
static bool may_break_partition_rules(const Inquiry *inquiry)
{
    return inquiry->lanes && inquiry->setup->facts.backend->language == LANGUAGE_OPENCL_C &&
           passes_with(inquiry, (Observed){0});
}

static bool passes_unoptimized(const Inquiry *inquiry)
{
    Plan *plan = inquiry->setup->plan;
    if (!plan->optimize)
        return false;
    plan->optimize = false;
    bool passes = passes_with(inquiry, (Observed){inquiry->lanes});
    plan->optimize = true;
    return passes;
}

/* A subgroup size at which the reference rules out an answer that must not depend on it, or 0. */
static uint32_t find_other_answer(const Inquiry *inquiry)
{
    const Plan *plan = inquiry->setup->plan;
    for (uint32_t size = 4; !plan->subgroup_size && size <= REFERENCE_MAX_SUBGROUP_SIZE;
         size *= 2) {
        Setup resized = *inquiry->setup;
        resized.facts.kernel.subgroup_size = size;
        g_autoptr(GError) error = NULL;
        g_autoptr(StandIn) stand_in = stand_in_new(&resized, (Observed){0}, &error);
        if (stand_in && stand_in_passes(stand_in) &&
            leeway_rules_out_invariant(stand_in, inquiry->failure))
            return size;
    }
    return 0;
}

static bool has_invariant(const Plan *plan)
{
    for (guint n = 0; n < plan->checks->len; n++) {
        if (((const Check *)plan->checks->pdata[n])->is_subgroup_invariant)
            return true;
    }
    return false;
}

/* The reference finds fault with the kernel, which counts only if it ran as the device did. */
static void weigh_objection(const Inquiry *inquiry, const char *objection, Outcome *outcome)
{
    g_autofree char *unmet = find_unmet(inquiry);
    if (passes_unoptimized(inquiry))
        conclude(outcome, BLAME_KERNEL,
                 "SPIRV-Tools' optimiser changed what the kernel gives, and with it %s", objection);
    else if (unmet)
        conclude(outcome, BLAME_UNKNOWN, "the case requires %s, and without that, %s", unmet,
                 objection);
    else if (!inquiry->size_is_known && has_unobserved_subgroups(inquiry))
        conclude(outcome, BLAME_UNKNOWN, "the device's subgroup size is not known, and at %u, %s",
                 inquiry->setup->facts.kernel.subgroup_size, objection);
    else if (may_break_partition_rules(inquiry))
        conclude(outcome, BLAME_UNKNOWN,
                 "the kernel passes with subgroups that are filled in order, but with those that "
                 "the device formed, %s",
                 objection);
    else
        conclude(outcome, BLAME_KERNEL, "%s", objection);
}

/* Of a kernel that is well defined, and that meets the expectation on the reference. */
static void weigh_values(const Inquiry *inquiry, const StandIn *stand_in, Outcome *outcome)
{
    const Result *failure = inquiry->failure;
    g_autofree char *leeway = leeway_find(stand_in, failure);
    g_autoptr(GArray) wrong = witness_elements(failure->witness);
    Status status = failure->status == STATUS_FLAKE ? failure->first_status : failure->status;
    bool rests_on_reference =
        result_has_answer(failure) || (plan_uses_reference(inquiry->setup->plan) && wrong->len);
    uint32_t other_size =
        leeway && has_invariant(inquiry->setup->plan) ? find_other_answer(inquiry) : 0;
    g_autofree char *unmet = leeway ? find_unmet(inquiry) : NULL;
    if (other_size)
        conclude(outcome, BLAME_KERNEL,
                 "the answer depends on the subgroup size: the reference allows this one at %u, "
                 "but not at %u",
                 inquiry->setup->facts.kernel.subgroup_size, other_size);
    else if (unmet)
        conclude(outcome, BLAME_UNKNOWN, "the case requires %s, and without that, %s", unmet,
                 leeway);
    else if (leeway)
        conclude(outcome, BLAME_UNKNOWN, "%s", leeway);
    else if (status == STATUS_TIMEOUT && reference_may_wait(stand_in->exchange.result))
        conclude(outcome, BLAME_UNKNOWN,
                 "a loop may wait for another invocation, and no API promises that it runs");
    else if (rests_on_reference && has_unobserved_subgroups(inquiry))
        conclude(outcome, BLAME_UNKNOWN,
                 "the answer may rest on subgroups that the kernel did not record");
    else if (rests_on_reference && reference_guess(stand_in->exchange.result))
        conclude(outcome, BLAME_UNKNOWN, "the answer may rest on %s",
                 reference_guess(stand_in->exchange.result));
    else
        conclude(outcome, BLAME_DRIVER, "the kernel is well defined, and the reference %s",
                 result_has_answer(failure) ? "has other values" : "meets the expectation");
}

static void run_stand_in(const Inquiry *inquiry, Outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Outcome) own = outcome_new();
    g_autoptr(StandIn) stand_in = stand_in_new(inquiry->setup, (Observed){inquiry->lanes}, &error);
    if (stand_in)
        commands_run_stand_in(stand_in, own, &error);
    if (g_error_matches(error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED))
        weigh_objection(inquiry, error->message, outcome);
    else if (own->status == STATUS_FAIL)
        weigh_objection(
            inquiry,
            g_string_prepend(own->message, "the reference misses the expectation too: ")->str,
            outcome);
    else if (error)
        conclude(outcome, BLAME_UNKNOWN, "%s", error->message);
    else
        weigh_values(inquiry, stand_in, outcome);
}

void case_blame(const Case *test, const Backend *backend, const DeviceInfo *device,
                const Result *failure, Outcome *outcome)
{
    Facts facts = facts_guess(backend, device);
    uint32_t guess = facts.kernel.subgroup_size;
    facts.kernel.subgroup_size = device->limits[LIMIT_SUBGROUP_SIZE];
    facts.kernel_is_built = witness_kernel(failure->witness, &facts.kernel);
    uint32_t size = failure->subgroup_size ? failure->subgroup_size : facts.kernel.subgroup_size;
    if (!facts.kernel.subgroup_size)
        facts.kernel.subgroup_size = guess;
    g_autoptr(GError) error = NULL;
    g_autoptr(Setup) setup = setup_new(test, &facts, true, outcome->includes, &error);
    if (setup && !*failure->driver_source) {
        portrait_add(outcome, setup);
        portrait_add_sources(outcome, setup);
    }
    const char *obstacle = setup ? find_obstacle(setup) : error->message;
    g_autofree Lane *lanes = NULL;
    if (!obstacle && !witness_lanes(failure->witness,
                                    grid_invocations(&plan_last_step(setup->plan)->grid), &lanes))
        obstacle = "the device's subgroups are not in order, and too many to pass on";
    if (obstacle) {
        conclude(outcome, BLAME_UNKNOWN, "%s", obstacle);
        return;
    }
    if (size)
        setup->facts.kernel.subgroup_size = size;
    run_stand_in(&(Inquiry){test, setup, failure, lanes, size || setup->plan->subgroup_size},
                 outcome);
}

void blame_allow_for_build(Result *result, const Backend *backend, OpenclBuild build)
{
    bool relaxes =
        build.options && g_regex_match_simple("-cl-\\S*(math|mad|zeros?|single-precision)\\b",
                                              build.options, G_REGEX_RAW, 0);
    if (result->blame != BLAME_DRIVER || backend->language != LANGUAGE_OPENCL_C ||
        !(build.compiler || relaxes))
        return;
    g_autofree char *reason =
        g_strconcat(result->blame_reason, ", but ",
                    build.compiler ? "the offline compiler came before the driver"
                                   : "the added options relax arithmetic",
                    NULL);
    result->blame = BLAME_UNKNOWN;
    text_set(&result->blame_reason, reason);
}
