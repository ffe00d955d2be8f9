/* crosslane coverage */
#include "runner/report/coverage.h"
#include "runner/cli/commands.h"

static void print_offers(const Coverage *coverage)
{
    static const Colour colours[OFFER_STATE_COUNT] = {COLOUR_RED, COLOUR_YELLOW, COLOUR_GREEN};
    int width = 0;
    for (unsigned n = 0; n < coverage->offers->len; n++)
        width = MAX(width, (int)strlen(g_array_index(coverage->offers, Offer, n).name));
    for (unsigned n = 0; n < coverage->offers->len; n++) {
        const Offer *offer = &g_array_index(coverage->offers, Offer, n);
        size_t cases = offer->passed + offer->failed;
        text_print(stdout, colours[offer->state], "  %-10s", offer_state_names[offer->state]);
        text_print(stdout, COLOUR_NONE, "%-*s", cases ? width + 2 : 0, offer->name);
        if (offer->failed)
            printf("%zu of ", offer->failed);
        if (cases)
            printf("%zu case%s", cases, plural(cases));
        putchar('\n');
    }
}

static void print_lacks(const Coverage *coverage)
{
    if (!coverage->lacks->len) {
        puts("\nNo case skipped for want of anything.");
        return;
    }
    puts("\nIt lacks, by the cases that each would unlock:");
    for (unsigned n = 0; n < coverage->lacks->len; n++) {
        const Lack *lack = &g_array_index(coverage->lacks, Lack, n);
        text_print(stdout, COLOUR_NONE, "  %6zu  %s", lack->unlocks, lack->name);
        if (lack->cases > lack->unlocks)
            printf(" (and %zu that lack more)", lack->cases - lack->unlocks);
        putchar('\n');
    }
}

static void print_coverage(const Coverage *coverage)
{
    text_print(stdout, COLOUR_NONE, "%s (%s)\n\n", coverage->device->id, coverage->device->name);
    puts(coverage->knows_uses ? "It offers:"
                              : "These results do not say what their cases use, so what it offers "
                                "is not listed. Run the cases again.");
    print_offers(coverage);
    print_lacks(coverage);
}

ExitStatus command_coverage(const Options *options, GError **error)
{
    g_autoptr(Results) results =
        results_merge_available((const char *const *)options->arguments, error);
    if (!results)
        return EXIT_ERROR;
    g_autoptr(json_t) records = json_array();
    for (unsigned n = 0; n < results->devices->len; n++) {
        g_autoptr(Coverage) coverage = coverage_new(results, results_device_at(results, n));
        if (options->json) {
            json_array_append_new(records, coverage_write(coverage));
        } else {
            fputs(n ? "\n" : "", stdout);
            print_coverage(coverage);
        }
    }
    if (options->json) {
        json_dumpf(records, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
        putchar('\n');
    }
    g_autoptr(GPtrArray) shortfalls = results_shortfalls(results);
    return problems_print(shortfalls);
}
