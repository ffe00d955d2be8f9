/* crosslane fuzz */
#include <inttypes.h>

#include "runner/cli/commands.h"
#include "runner/cli/output.h"
#include "runner/fuzz/campaign.h"
#include "runner/report/groups.h"
#include "runner/report/reports.h"

#define FINDINGS_FOLDER "findings"
#define UNREDUCED_FOLDER "unreduced"
#define SELECTION "fuzz"

enum {
    DEFAULT_SECONDS = 60,
    UNLIMITED_SECONDS = 1000000000,
    LEAST_REDUCING_SECONDS = 180, /* otherwise as long as the fuzzing itself */
    SECONDS_BETWEEN_SAVES = 30,
};

typedef struct {
    const Options *options;
    DeviceSelection *devices;
    char *folder;
    char *unreduced_folder;
    Campaign campaign;
    unsigned reported; /* results */
} Fuzzing;

static void fuzzing_clear(Fuzzing *fuzzing)
{
    g_clear_pointer(&fuzzing->campaign.triages, g_array_unref);
    g_clear_pointer(&fuzzing->campaign.results, g_ptr_array_unref);
    device_selection_free(fuzzing->devices);
    g_free(fuzzing->folder);
    g_free(fuzzing->unreduced_folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Fuzzing, fuzzing_clear)

static void triage_clear(void *triage)
{
    fault_set_clear(&((Triage *)triage)->set);
}

/* Shard K takes the seeds that leave K - 1 when divided by the number of shards. */
static bool choose_seeds(Campaign *campaign, const Options *options, GError **error)
{
    g_auto(GStrv) ends = g_strsplit(options->seeds ? options->seeds : "0..", "..", 2);
    guint64 first;
    guint64 last = INT64_MAX;
    bool is_valid =
        g_strv_length(ends) == 2 &&
        g_ascii_string_to_unsigned(ends[0], 10, 0, last, &first, NULL) &&
        (!*ends[1] || g_ascii_string_to_unsigned(ends[1], 10, first, last, &last, NULL));
    if (!is_valid) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                            "--seeds takes FROM..TO, where FROM <= TO, or FROM.. for no end");
        return false;
    }
    campaign->stride = MAX(options->shard_count, 1);
    uint64_t remainder = options->shard_count ? options->shard_index - 1 : 0;
    campaign->next_seed =
        first + (remainder + campaign->stride - first % campaign->stride) % campaign->stride;
    campaign->last_seed = last;
    campaign->is_over = campaign->next_seed > last;
    campaign->seconds_left = options->seconds > 0 ? options->seconds
                             : *ends[1]           ? UNLIMITED_SECONDS
                                                  : DEFAULT_SECONDS;
    campaign->reducing_left = MAX(campaign->seconds_left, LEAST_REDUCING_SECONDS);
    return true;
}

static bool recall_faults(Fuzzing *fuzzing, GError **error)
{
    const Options *options = fuzzing->options;
    g_autoptr(GDir) folder = g_dir_open(fuzzing->folder, 0, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)options->known);
    if (folder && g_dir_read_name(folder))
        g_strv_builder_add(builder, fuzzing->folder);
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    g_autoptr(Suite) findings = suite_load((const char *const *)paths);
    g_autofree char *installed = options->baseline ? installed_folder("spec") : NULL;
    g_autoptr(Suite) suite = suite_load((const char *[]){installed, NULL});
    if (findings->problems->len) {
        g_propagate_error(error, g_error_copy(findings->problems->pdata[0]));
        return false;
    }
    for (unsigned n = 0; n < fuzzing->campaign.triages->len; n++) {
        Triage *triage = &g_array_index(fuzzing->campaign.triages, Triage, n);
        g_autoptr(Baseline) baseline = baseline_load(
            &(BaselinePaths){options->baseline, (const char *[]){NULL}, (const char *[]){NULL}},
            triage->device->record, error);
        if (!baseline || !triage_recall(triage, findings->cases, suite->cases, baseline, error))
            return false;
    }
    return true;
}

/* The results of earlier fuzzing may be replaced, since its findings stay. */
static bool check_output(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, RESULTS_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(Results) earlier = results_read(path, error);
    if (!earlier || g_str_equal(((RunRecord *)earlier->runs->pdata[0])->selection, SELECTION))
        return earlier;
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_FILE,
                "%s holds the results of another command; give another folder", folder);
    return false;
}

static bool prepare(Fuzzing *fuzzing, GError **error)
{
    static const PoolHooks hooks = {.warn = warning_print};
    const Options *options = fuzzing->options;
    Campaign *campaign = &fuzzing->campaign;
    if (!options->output) {
        g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                            "fuzz needs --output, a folder for what it finds");
        return false;
    }
    if (!choose_seeds(campaign, options, error) || !check_output(options->output, error) ||
        !(fuzzing->devices = devices_select(options, error)))
        return false;
    fuzzing->folder = g_build_filename(options->output, FINDINGS_FOLDER, NULL);
    fuzzing->unreduced_folder = g_build_filename(options->output, UNREDUCED_FOLDER, NULL);
    if (g_mkdir_with_parents(fuzzing->folder, 0777) < 0)
        return report_file_error(fuzzing->folder, error);
    campaign->pool = (PoolOptions){.worker = options_for_workers(options),
                                   .jobs = options->jobs,
                                   .repeat = 1,
                                   .hooks = &hooks};
    campaign->results = g_ptr_array_new_with_free_func((GDestroyNotify)result_unref);
    campaign->triages = g_array_new(false, false, sizeof(Triage));
    g_array_set_clear_func(campaign->triages, triage_clear);
    for (unsigned n = 0; n < fuzzing->devices->devices->len; n++) {
        Triage triage = {fuzzing->devices->devices->pdata[n], campaign->pool.worker,
                         fuzzing->folder, fuzzing->unreduced_folder, fault_set_new()};
        g_array_append_val(campaign->triages, triage);
    }
    campaign->is_over |= !campaign->triages->len;
    return recall_faults(fuzzing, error);
}

/* The results so far, as a finished run. The file is replaced whole. */
static Results *save(const Fuzzing *fuzzing, GError **error)
{
    const Options *options = fuzzing->options;
    const Campaign *campaign = &fuzzing->campaign;
    g_autoptr(RunRecord) run = output_describe_run(options, NULL, fuzzing->devices);
    run->cases = (int64_t)campaign->seeds;
    text_set(&run->selection, SELECTION);
    g_autoptr(Results) results = results_new();
    if (!results_add_run(results, run, error))
        return NULL;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (unsigned n = 0; n <= campaign->results->len; n++) {
        g_autoptr(json_t) record =
            n ? result_write(campaign->results->pdata[n - 1]) : run_record_write(run);
        g_autofree char *line = record_line(record);
        g_string_append(lines, line);
        if (n && !results_add_result(results, campaign->results->pdata[n - 1], error))
            return NULL;
    }
    results_sort(results);
    g_autofree char *path = g_build_filename(options->output, RESULTS_FILE, NULL);
    g_autoptr(GPtrArray) groups = groups_find(results);
    bool is_saved = g_file_set_contents(path, lines->str, (gssize)lines->len, error) &&
                    reports_write(results, groups, options->output, error);
    return is_saved ? g_steal_pointer(&results) : NULL;
}

static unsigned print_faults(const Campaign *campaign, bool in_full)
{
    unsigned count = 0;
    for (unsigned n = 0; n < campaign->triages->len; n++) {
        const GPtrArray *faults = g_array_index(campaign->triages, Triage, n).set.faults;
        for (unsigned k = 0; k < faults->len; k++) {
            const Fault *fault = faults->pdata[k];
            count += !fault->is_known;
            if (in_full && fault->hits)
                text_print(stdout, COLOUR_NONE, "%s %s: %s, from %u seed%s; %u statement%s\n",
                           fault->is_known ? "known" : "NEW", fault->origin, fault->symptom,
                           fault->hits, plural(fault->hits), fault->statements,
                           plural(fault->statements));
        }
    }
    return count;
}

static void report_round(Fuzzing *fuzzing)
{
    const Campaign *campaign = &fuzzing->campaign;
    for (; fuzzing->reported < campaign->results->len; fuzzing->reported++) {
        const Result *result = campaign->results->pdata[fuzzing->reported];
        if (*result->spec_text && result_is_unexpected(result))
            result_print(result);
    }
    unsigned found = print_faults(campaign, false);
    printf("[%" PRIu64 " seeds] %u new fault%s\n", campaign->seeds, found, plural(found));
    fflush(stdout);
}

ExitStatus command_fuzz(const Options *options, GError **error)
{
    g_auto(Fuzzing) fuzzing = {options};
    if (!prepare(&fuzzing, error))
        return EXIT_ERROR;
    problems_print(fuzzing.devices->problems);
    for (gint64 saved_us = 0; !fuzzing.campaign.is_over;) {
        if (g_get_monotonic_time() - saved_us > SECONDS_BETWEEN_SAVES * G_USEC_PER_SEC) {
            g_autoptr(Results) so_far = save(&fuzzing, error);
            if (!so_far)
                return EXIT_ERROR;
            saved_us = g_get_monotonic_time();
        }
        if (!campaign_round(&fuzzing.campaign, error))
            return EXIT_ERROR;
        report_round(&fuzzing);
    }
    g_autoptr(Results) results = save(&fuzzing, error);
    if (!results)
        return EXIT_ERROR;
    summary_print(results);
    print_faults(&fuzzing.campaign, true);
    return results_verdict(results);
}
