#include "runner/report/coverage.h"

#include "runner/report/baseline.h"
#include "runner/report/extensions.h"

const char *const offer_state_names[OFFER_STATE_COUNT] = {"failed", "untested", "passed"};

static bool went_wrong(const Result *result)
{
    return status_is_failure(result->status) || result->status == STATUS_FLAKE;
}

static bool uses_offer(const Result *result, const char *name, const char *const *features)
{
    for (char **use = result->uses; *use; use++) {
        if (g_str_equal(*use, name) || (features && g_strv_contains(features, *use)))
            return true;
    }
    return false;
}

static void add_offer(Coverage *coverage, const GPtrArray *results, const char *name,
                      bool is_extension)
{
    for (unsigned n = 0; n < coverage->offers->len; n++) {
        if (g_str_equal(g_array_index(coverage->offers, Offer, n).name, name))
            return;
    }
    Offer offer = {name, is_extension};
    const char *const *features = is_extension ? extension_uses(name) : NULL;
    for (unsigned n = 0; n < results->len; n++) {
        const Result *result = results->pdata[n];
        if (uses_offer(result, name, features)) {
            offer.passed += result->status == STATUS_PASS;
            offer.failed += went_wrong(result);
        }
    }
    offer.state = offer.failed ? OFFER_FAILED : offer.passed ? OFFER_PASSED : OFFER_UNTESTED;
    g_array_append_val(coverage->offers, offer);
}

static int compare_offers(const void *one, const void *other)
{
    const Offer *left = one;
    const Offer *right = other;
    if (left->state != right->state)
        return (int)left->state - (int)right->state;
    /* What fails most often comes first, since the rest may only be used beside it. */
    size_t left_rate = left->failed * right->passed;
    size_t right_rate = right->failed * left->passed;
    if (left_rate != right_rate)
        return left_rate > right_rate ? -1 : 1;
    return left->is_extension != right->is_extension ? left->is_extension - right->is_extension
                                                     : strverscmp(left->name, right->name);
}

static void find_offers(Coverage *coverage, const GPtrArray *results)
{
    for (char **feature = coverage->device->features; *feature; feature++)
        add_offer(coverage, results, *feature, false);
    for (char **extension = coverage->device->extensions; *extension; extension++) {
        if (extension_is_for_compute(*extension))
            add_offer(coverage, results, *extension, true);
    }
    g_array_sort(coverage->offers, compare_offers);
}

/*
 * From the message of a skip to what the device lacks, which may be a list. The first row that
 * matches holds. One without a lack, like a message without a row, is a skip that no driver can
 * mend.
 */
static const struct {
    const char *pattern;
    const char *lack;
} reasons[] = {
    {"^the device lacks (.+)", "\\1"},
    {"^requires .*device\\.(?:vulkan|opencl)$|^requires a (?:platform|device) "},
    {"^requires (?:device\\.)?(\\w+)$", "\\1"},
    /* An alternative without a name in it is a constant, and was false. */
    {"^requires device\\.(\\w+) \\|\\| [^A-Za-z]*$", "\\1"},
    {"^requires .*device\\.required_subgroup_sizes", "more subgroup sizes to require"},
    {"^requires kernel\\.subgroup_size != 0u?$", "subgroups"},
    {"^requires kernel\\.subgroup_size >= (\\d+)u?$", "subgroups of \\1 or more"},
    {"^requires device\\.api_version >= \\(?(\\d)0(\\d)u?\\)?$", "API version \\1.\\2"},
    {"^requires (.+)", "\\1"},
    {"^needs (?:OpenCL|Vulkan) (\\d\\.\\d)$", "API version \\1"},
    {"needs ((?:cl|VK)_\\w+(?: or (?:cl|VK)_\\w+)*)", "\\1"},
    {"^the kernel needs (SPIR-V [\\d.]+),", "\\1"},
    {"^a subgroup size of (\\d+) cannot be required", "a required subgroup size of \\1"},
    {"over the device's limit of \\d+ \\((\\w+)\\)", "a higher \\1"},
    {"over this kernel's limit", "a higher limit on a kernel's group size"},
    {"^the range of .* needs a multiple", "a smaller alignment of bound ranges"},
    {"; (max\\w+) is \\d+$|more than (max\\w+),", "a higher \\1\\2"},
    {"^needs the subgroups of", "subgroups"},
    {"^the device has no (built-in kernel)", "a \\1"},
};

static GStrv find_wants(GRegex *const *patterns, const char *message)
{
    for (size_t row = 0; row < G_N_ELEMENTS(reasons); row++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(patterns[row], message, 0, &match))
            continue;
        if (!reasons[row].lack)
            break;
        g_autofree char *lack = g_match_info_expand_references(match, reasons[row].lack, NULL);
        return g_strsplit(lack, ", ", row == 0 ? -1 : 1);
    }
    return g_new0(char *, 1);
}

static void count_lack(GArray *lacks, const char *name, bool is_only)
{
    unsigned n = 0;
    while (n < lacks->len && !g_str_equal(g_array_index(lacks, Lack, n).name, name))
        n++;
    if (n == lacks->len)
        g_array_append_vals(lacks, &(Lack){g_strdup(name)}, 1);
    g_array_index(lacks, Lack, n).cases++;
    g_array_index(lacks, Lack, n).unlocks += is_only;
}

static int compare_lacks(const void *one, const void *other)
{
    const Lack *left = one;
    const Lack *right = other;
    if (left->unlocks != right->unlocks)
        return left->unlocks > right->unlocks ? -1 : 1;
    if (left->cases != right->cases)
        return left->cases > right->cases ? -1 : 1;
    return strverscmp(left->name, right->name);
}

static void find_lacks(Coverage *coverage, const GPtrArray *results)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t row = 0; row < G_N_ELEMENTS(reasons); row++)
        g_ptr_array_add(patterns, g_regex_new(reasons[row].pattern, G_REGEX_RAW, 0, NULL));
    for (unsigned n = 0; n < results->len; n++) {
        const Result *result = results->pdata[n];
        if (!result_is_device_skip(result))
            continue;
        g_auto(GStrv) wants = find_wants((GRegex *const *)patterns->pdata, result->message);
        for (char **want = wants; *want; want++) {
            if (!extension_is_foreign(*want, coverage->device->backend))
                count_lack(coverage->lacks, *want, !wants[1]);
        }
    }
    g_array_sort(coverage->lacks, compare_lacks);
}

/* A case that launches anything has traits, unless the results are older than they are. */
static bool knows_uses(const GPtrArray *results)
{
    bool any_ran = false;
    for (unsigned n = 0; n < results->len; n++) {
        const Result *result = results->pdata[n];
        if (*result->traits)
            return true;
        any_ran |= result->status == STATUS_PASS || went_wrong(result);
    }
    return !any_ran;
}

static void lack_clear(void *lack)
{
    g_free(((Lack *)lack)->name);
}

Coverage *coverage_new(const Results *results, const DeviceRecord *device)
{
    g_autoptr(GPtrArray) own = results_of_device(results, device->id);
    Coverage *coverage = g_new(Coverage, 1);
    *coverage = (Coverage){
        .device = device,
        .knows_uses = knows_uses(own),
        .offers = g_array_new(false, false, sizeof(Offer)),
        .lacks = g_array_new(false, false, sizeof(Lack)),
    };
    g_array_set_clear_func(coverage->lacks, lack_clear);
    if (coverage->knows_uses)
        find_offers(coverage, own);
    find_lacks(coverage, own);
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    if (!coverage)
        return;
    g_array_unref(coverage->offers);
    g_array_unref(coverage->lacks);
    g_free(coverage);
}

json_t *coverage_write(const Coverage *coverage)
{
    json_t *offers = json_array();
    for (unsigned n = 0; n < coverage->offers->len; n++) {
        const Offer *offer = &g_array_index(coverage->offers, Offer, n);
        json_array_append_new(offers, json_pack("{ss ss ss sI sI}", "name", offer->name, "kind",
                                                offer->is_extension ? "extension" : "feature",
                                                "state", offer_state_names[offer->state], "passed",
                                                (json_int_t)offer->passed, "failed",
                                                (json_int_t)offer->failed));
    }
    json_t *lacks = json_array();
    for (unsigned n = 0; n < coverage->lacks->len; n++) {
        const Lack *lack = &g_array_index(coverage->lacks, Lack, n);
        json_array_append_new(lacks, json_pack("{so sI sI}", "name", json_text(lack->name),
                                               "unlocks", (json_int_t)lack->unlocks, "cases",
                                               (json_int_t)lack->cases));
    }
    return json_pack("{ss sb so so}", "device", coverage->device->id, "knows_uses",
                     coverage->knows_uses, "offers", offers, "lacks", lacks);
}
