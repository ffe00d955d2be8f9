#include "runner/fuzz/triage.h"

#include "runner/report/results.h"
#include "runner/workers/signals.h"

enum {
    NAMED_CONSTRUCTS = 3,
    MOST_STATEMENTS = 20, /* of a kernel whose constructs say anything of its fault */
};

static void recall_listed(Triage *triage, const Case *test, const Baseline *baseline)
{
    static const Status failures[] = {STATUS_FAIL, STATUS_CRASH, STATUS_TIMEOUT};
    for (size_t n = 0; n < G_N_ELEMENTS(failures); n++) {
        g_autoptr(json_t) draft =
            baseline_lists(baseline, test->name, failures[n]) ? draft_of_case(test, NULL) : NULL;
        if (draft)
            faults_add(&triage->set, failures[n], NULL, draft, test->name)->is_known = true;
    }
}

bool triage_recall(Triage *triage, const GPtrArray *findings, const GPtrArray *suite,
                   const Baseline *baseline, GError **error)
{
    g_auto(Client) client = {triage->device, triage->workers};
    for (unsigned n = 0; n < findings->len; n++) {
        const Case *test = findings->pdata[n];
        g_autoptr(json_t) draft = draft_of_case(test, error);
        g_autoptr(Result) result = draft ? client_run(&client, test, error) : NULL;
        if (!result)
            return false;
        g_autofree char *symptom = symptom_of(result);
        if (status_is_failure(result->status))
            faults_add(&triage->set, result->status, symptom, draft, test->spec->path)->is_known =
                true;
    }
    for (unsigned n = 0; n < suite->len; n++)
        recall_listed(triage, suite->pdata[n], baseline);
    return true;
}

static char *choose_path(const Triage *triage, const json_t *draft)
{
    g_autoptr(GHashTable) constructs = constructs_of(draft);
    g_autoptr(GPtrArray) words = constructs_ranked(constructs);
    g_autoptr(GString) name = g_string_new(triage->device->record->id);
    for (unsigned n = 0; n < MIN(words->len, NAMED_CONSTRUCTS); n++)
        g_string_append_printf(name, "_%s", (const char *)words->pdata[n]);
    g_strcanon(name->str, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_');
    char *path = g_strdup_printf("%s/%s.yaml", triage->folder, name->str);
    for (unsigned number = 2; g_file_test(path, G_FILE_TEST_EXISTS); number++) {
        g_free(path);
        path = g_strdup_printf("%s/%s_%u.yaml", triage->folder, name->str, number);
    }
    return path;
}

static bool save(const Fault *fault, json_t *draft, const Result *result, GError **error)
{
    g_autofree char *about =
        g_strdup_printf("Reduced from %s of crosslane " CROSSLANE_VERSION ". On %s: %s.",
                        result->name, result->device, fault->symptom);
    json_object_set_new(draft, "about", json_text(about));
    g_autofree char *text = draft_write(draft);
    return g_file_set_contents(fault->origin, text, -1, error);
}

static bool save_unreduced(const Triage *triage, const json_t *draft, Result *result,
                           GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s_%s.yaml", triage->unreduced_folder,
                                            result->device, strchr(result->name, '.') + 1);
    g_autofree char *text = draft_write(draft);
    text_set_printf(&result->detail, "%stime ran out while reducing; it is saved as %s\n",
                    result->detail, path);
    if (g_mkdir_with_parents(triage->unreduced_folder, 0777) < 0)
        return report_file_error(triage->unreduced_folder, error);
    return g_file_set_contents(path, text, -1, error);
}

static void attribute(Result *result, Fault *fault, const char *how)
{
    fault->hits++;
    text_set_printf(&result->detail, "%s%s %s\n", result->detail, how, fault->origin);
    if (fault->is_known)
        result->expected = EXPECTED_YES;
}

static Fault *file_reduced(Triage *triage, json_t *draft, Result *result, GError **error)
{
    g_autofree char *symptom = symptom_of(result);
    g_autoptr(GHashTable) constructs = constructs_of(draft);
    Fault *fault = faults_merge(&triage->set, result->status, symptom, constructs);
    unsigned statements = draft_count_statements(draft);
    bool is_best = !fault || (!fault->is_known && statements < fault->statements);
    if (!fault) {
        g_autofree char *path = choose_path(triage, draft);
        fault = faults_add(&triage->set, result->status, symptom, draft, path);
    }
    fault->statements = MIN(fault->statements, statements);
    attribute(result, fault, is_best ? "reduced to" : "once reduced, it is like");
    g_autofree char *text = draft_write(draft);
    text_set(&result->spec_text, text);
    return !is_best || save(fault, draft, result, error) ? fault : NULL;
}

/* False if there is nothing to reduce. */
static bool confirm(Predicate *predicate, const json_t *draft, Result *result)
{
    Ruling ruling = predicate_confirm(predicate, draft);
    const Result *again = predicate_result(predicate);
    if (ruling == RULING_UNSOUND) {
        result->status = STATUS_ERROR;
        text_set_printf(&result->message, "the generated kernel is not sound: %s",
                        again ? again->message : "it does not load");
    } else if (ruling == RULING_DIFFERENT) {
        result->first_status = result->status;
        result->retry_status = again->status;
        result->status = status_is_failure(again->status) ? result->status : STATUS_FLAKE;
    } else if (ruling == RULING_SAME) {
        result->blame = BLAME_DRIVER;
        text_set(&result->blame_reason,
                 "the kernel is well defined, and it fails again in a fresh worker");
    }
    return ruling == RULING_SAME;
}

bool triage_failure(Triage *triage, const json_t *draft, Result *result, double seconds,
                    GError **error)
{
    g_autofree char *symptom = symptom_of(result);
    g_autoptr(GHashTable) constructs = constructs_of(draft);
    Trigger *trigger = faults_explain(&triage->set, symptom, constructs);
    if (trigger && (seconds <= 0 || symptom_names_cause(symptom) || trigger_presume(trigger))) {
        trigger->hits++;
        attribute(result, trigger->fault, "it has all the constructs of");
        return true;
    }
    g_autofree char *text = draft_write(draft);
    text_set(&result->spec_text, text);
    if (signals_stop_request()) {
        text_set_printf(&result->detail, "%snot confirmed: the run was stopped\n", result->detail);
        return true;
    }
    g_autoptr(Predicate) predicate =
        predicate_new(triage->device, NULL, &triage->workers, result, error);
    if (!predicate)
        return false;
    if (!confirm(predicate, draft, result))
        return true;
    Reduction reduction = {json_deep_copy(draft)};
    if (seconds > 0)
        reduce(&reduction, predicate, seconds, NULL, NULL);
    g_autoptr(json_t) reduced = reduction.draft;
    if (!reduction.is_complete && draft_count_statements(reduced) > MOST_STATEMENTS)
        return save_unreduced(triage, reduced, result, error);
    const Fault *fault = file_reduced(triage, reduced, result, error);
    if (trigger) {
        trigger->proofs = fault == trigger->fault ? trigger->proofs + 1 : 0;
        trigger->hits += fault == trigger->fault;
    }
    return fault;
}
