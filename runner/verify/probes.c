#include "runner/verify/probes.h"

#include <math.h>

#include "runner/verify/prober.h"

bool probe_is_empty(const Probe *probe)
{
    return scalar_value(probe->kind, probe->low) > scalar_value(probe->kind, probe->high);
}

static bool probe_accepts(const Probe *probe, const uint8_t *elements)
{
    Real value = value_at(probe->kind, elements + probe->offset);
    if (isnan(value))
        return probe->accepts_nan;
    return probe->excludes != (value >= scalar_value(probe->kind, probe->low) &&
                               value <= scalar_value(probe->kind, probe->high));
}

static void describe_probe(const Prober *prober, const Probe *probe)
{
    g_autoptr(GString) expected = g_string_new(probe->wording->before);
    scalar_append(expected, probe->stated_kind, probe->stated, false);
    g_string_append_printf(expected, "%s  (line %u)", probe->wording->after, probe->line);
    bool has_answer =
        !probe->excludes && !probe_is_empty(probe) &&
        scalar_value(probe->kind, probe->low) == scalar_value(probe->kind, probe->high);
    findings_describe_scalar(prober->findings,
                             (Slot){probe->kind, probe->offset % prober->site.memory->stride},
                             expected->str, has_answer ? &probe->high : NULL);
}

static int compare_probes(gconstpointer a, gconstpointer b)
{
    const Probe *left = a;
    const Probe *right = b;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

static bool verify_probes(Prober *prober, GError **error)
{
    const Memory *memory = prober->site.memory;
    const GArray *probes = prober->check->probes;
    g_autoptr(GArray) wrong = g_array_new(false, false, sizeof(Probe));
    const Probe *unordered = NULL;
    for (guint n = 0; n < probes->len; n++) {
        const Probe *probe = &g_array_index(probes, Probe, n);
        if (!prober_audit(prober, prober_view(prober), probe->offset, probe->kind,
                          probe->low == probe->high, error))
            return false;
        prober->state->holds_at_first &= probe_accepts(probe, memory_initial(memory, 0));
        if (!probe_accepts(probe, memory_final(memory, 0)))
            g_array_append_vals(wrong, probe, 1);
        else if (!unordered && !probe->excludes && !probe_is_empty(probe) &&
                 isnan(value_at(probe->kind, memory_final(memory, 0) + probe->offset)))
            unordered = probe;
    }
    if (unordered && !wrong->len && prober_may_note(prober))
        outcome_say(prober->outcome, "%s[%zu] is NaN, which the comparison at line %u lets pass",
                    memory->name, unordered->offset / memory->stride, unordered->line);
    g_array_sort(wrong, compare_probes);
    for (guint n = 0; n < wrong->len; n++) {
        const Probe *probe = &g_array_index(wrong, Probe, n);
        if (prober_add_wrong(prober, probe->offset))
            describe_probe(prober, probe);
    }
    return true;
}

bool probes_verify(const Check *check, Site site, const Memory *other, CheckState *state,
                   Outcome *outcome, GError **error)
{
    g_autoptr(Findings) findings = findings_new(site);
    Prober prober = {check, site, other, state, outcome, findings, -1};
    audit_clear(&state->audit);
    state->any_written = state->holds_at_first = true;
    if (check->probes ? !verify_probes(&prober, error) : !likeness_verify(&prober, error))
        return false;
    findings_report(findings, outcome);
    return true;
}
