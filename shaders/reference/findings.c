#include "shaders/reference/findings.h"

#include <inttypes.h>

#include "shaders/reference/flow.h"

static const struct {
    const char *what;
    const char *verb; /* for the line of an undefined value's origin */
} causes[CAUSE_COUNT] = {
    [CAUSE_ROUNDING] = {"a float that is too close to call"},
    [CAUSE_RELAXED_PRECISION] = {"relaxed precision"},
    [CAUSE_PARTITION] = {"subgroups that were not recorded"},
    [CAUSE_RECONVERGENCE] = {"reconvergence that is not promised"},
    [CAUSE_ATOMIC_ORDER] = {"the order of atomics"},
    [CAUSE_NEVER_SET] = {"an uninitialised variable", "declared"},
    [CAUSE_UNINITIALISED] = {"an uninitialised variable", "read"},
    [CAUSE_POISON] = {"a buffer that was given no contents", "read"},
    [CAUSE_UNDEF] = {"OpUndef", "used"},
    [CAUSE_DIVISION_BY_ZERO] = {"a division by zero", "divided"},
    [CAUSE_DIVISION_OVERFLOW] = {"a division of the least integer by -1", "divided"},
    [CAUSE_NEGATIVE_REMAINDER] = {"a remainder with a negative operand", "computed"},
    [CAUSE_WRAP] = {"an overflow that the module rules out", "computed"},
    [CAUSE_SHIFT] = {"a shift by the width or more", "shifted"},
    [CAUSE_BIT_FIELD] = {"a bit field beyond the width", "computed"},
    [CAUSE_CONVERSION] = {"a float that does not fit the integer", "converted"},
    [CAUSE_DOMAIN] = {"a function outside its domain", "computed"},
    [CAUSE_COMPONENT] = {"a component beyond the vector", "chosen"},
    [CAUSE_INACTIVE_LANE] = {"a lane that is inactive or does not exist", "read"},
    [CAUSE_NOT_UNIFORM] = {"an operand that must be the same in all lanes", "given"},
    [CAUSE_CLUSTER] = {"a cluster size that the subgroup does not allow", "given"},
    [CAUSE_BALLOT] = {"a bit that the ballot does not have", "sought"},
    [CAUSE_PART_OF_SUBGROUP] = {"a cooperative matrix that only part of the subgroup moves",
                                "moved"},
    [CAUSE_MISALIGNED] = {"an offset that is not aligned as it must be", "used"},
    [CAUSE_ROBUST_ATOMIC] = {"an atomic beyond the end of a buffer", "made"},
    [CAUSE_OUT_OF_BOUNDS] = {"an index out of bounds", "indexed"},
};

static const Site *site_at(const Reference *run, uint32_t index)
{
    return &g_array_index(run->sites, Site, index);
}

static void append_place(GString *text, const Site *site)
{
    g_string_append(text, "\n  ");
    if (site->source.file)
        g_string_append_printf(text, "%s:%u  ", site->source.file, site->source.line);
}

static void append_ids(GString *text, const char *name, uint32_t index, const uint32_t sizes[3],
                       const uint32_t offset[3])
{
    g_string_append_printf(text, "%s (%u,%u,%u)", name, offset[0] + index % sizes[0],
                           offset[1] + index / sizes[0] % sizes[1],
                           offset[2] + index / sizes[0] / sizes[1]);
}

/* "FILE:LINE  VERB by local (1,0,0) of group (2,0,0)", on a line of its own. */
static void append_act(GString *text, const Site *site, const char *verb, uint32_t invocation)
{
    const Code *code = site->code;
    const uint32_t *groups = code->launch.groups;
    append_place(text, site);
    g_string_append(text, verb);
    append_ids(text, " by local", invocation % code->lane_count, code->local, (uint32_t[3]){0});
    if (groups[0] > 1 || groups[1] > 1 || groups[2] > 1)
        append_ids(text, " of group", invocation / code->lane_count, groups, code->launch.offset);
    if (code->ordinal)
        g_string_append_printf(text, " in launch %zu", code->ordinal);
}

static void append_access(GString *text, const Reference *run, PastAccess access)
{
    const Site *site = site_at(run, access.site);
    unsigned launch = 0;
    g_ptr_array_find(run->codes, site->code, &launch);
    unsigned group =
        reference_group_at(run, access.epoch) - g_array_index(run->first_groups, unsigned, launch);
    const char *verb = site->writes ? (site->atomic ? "written atomically" : "written")
                                    : (site->atomic ? "read atomically" : "read");
    append_act(text, site, verb, group * site->code->lane_count + access.lane);
}

static void append_origin(GString *text, const Reference *run, Taint taint)
{
    const Site *site = site_at(run, taint_site(taint));
    Cause cause = taint_cause(taint);
    g_string_append(text, causes[cause].what);
    if (site->name && (cause == CAUSE_UNINITIALISED || cause == CAUSE_POISON))
        g_string_append_printf(text, " (%s)", site->name);
    if (taint_is_undefined(taint))
        append_act(text, site, causes[cause].verb, taint_invocation(taint));
    else if (site->source.file)
        g_string_append_printf(text, " at %s:%u", site->source.file, site->source.line);
}

static void report(const Workgroup *group, const GString *text)
{
    if (!group->run->error)
        g_set_error_literal(&group->run->error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED,
                            text->str);
}

static const char *race_remedy(const Workgroup *group, PastAccess earlier, const Memory *memory,
                               RaceKind kind)
{
    if (kind == RACE_NOT_COHERENT)
        return ", and the buffer is not coherent";
    if (kind == RACE_NARROW_SCOPE)
        return ", beyond the atomics' scope";
    if (earlier.epoch < group->first_epoch)
        return ", and nothing orders the groups";
    return memory->is_shared ? ", with no barrier between"
                             : ", with no buffer memory barrier and barrier between";
}

void finding_race(Workgroup *group, size_t offset, PastAccess earlier, PastAccess later,
                  RaceKind kind)
{
    const Variable *variable = group->sites[later.site].variable;
    g_autoptr(GString) text = g_string_new(variable->name);
    placement_describe(group->code->launch.module, &variable->placement,
                       offset - MIN(variable->start, offset), text);
    if (!text->len || *text->str == '[')
        g_string_prepend(text, "(unnamed)");
    g_string_prepend(text, "data race on ");
    append_access(text, group->run, earlier);
    append_access(text, group->run, later);
    g_string_append(text, race_remedy(group, earlier, variable->memory, kind));
    report(group, text);
}

void finding_bad_address(Workgroup *group, const Op *op, unsigned lane, bool writes)
{
    const Register *address = operand(group, op, 0);
    const Site *site = &group->sites[op->site];
    Taint taint = register_taint(address, lane);
    if (group->run->error)
        return;
    g_autoptr(GString) text = g_string_new(NULL);
    if (taint_cause(taint) == CAUSE_OUT_OF_BOUNDS) {
        const Site *index = &group->sites[taint_site(taint)];
        g_string_printf(text, "index %" PRId64 " is out of bounds of %s, whose length is %" PRIu64,
                        (int64_t)address->bits[lane], index->name ? index->name : "an array",
                        index->length);
    } else if (taint_is_undefined(taint)) {
        g_string_append(text, "an address depends on an undefined value, from ");
        append_origin(text, group->run, taint);
    } else {
        g_string_printf(text, "offset %" PRId64 " is out of bounds of %s, whose size is %zu",
                        (int64_t)(op->number + address->bits[lane]),
                        site->name ? site->name : "a buffer", op->variable->size);
    }
    append_act(text, site, writes ? "written" : "read", group->first_invocation + lane);
    report(group, text);
}

void finding_undefined_branch(Workgroup *group, uint32_t site, unsigned lane, Taint taint)
{
    g_autoptr(GString) text = g_string_new("a branch depends on an undefined value, from ");
    append_origin(text, group->run, taint);
    append_act(text, &group->sites[site], "branched on", group->first_invocation + lane);
    report(group, text);
}

void finding_divergent_barrier(Workgroup *group, uint32_t site)
{
    unsigned absent = 0;
    while (mask_has(&group->active, absent))
        absent++;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "a barrier that only %u of the group's %u invocations reach",
                    group->active_count, group->lane_count);
    append_act(text, &group->sites[site], "reached", group->first_invocation + group->runs->begin);
    append_act(text, &group->sites[flow_last_parting(group, absent)],
               "not reached, after this branch,", group->first_invocation + absent);
    report(group, text);
}

void finding_unreachable(Workgroup *group, uint32_t site)
{
    g_autoptr(GString) text = g_string_new("code that is marked as unreachable runs");
    append_act(text, &group->sites[site], "reached", group->first_invocation + group->runs->begin);
    report(group, text);
}

char *finding_explain(const Reference *run, Taint taint, PastAccess store)
{
    GString *text = g_string_new(NULL);
    append_origin(text, run, taint);
    if (taint_is_undefined(taint) && store.epoch)
        append_access(text, run, store);
    return g_string_free(text, false);
}
