/* Groups of failures, in the terminal. */
#include "runner/report/groups.h"
#include "runner/report/terminal.h"

enum {
    GROUPS_IN_FULL = 20, /* of one device */
    GROUPS_LISTED = 50,
    SPECS_NAMED = 4,
};

/* Such as "subgroups.vote.* (12), ids.linear". The results of one spec lie together. */
static void print_others(const Group *group)
{
    const GPtrArray *results = group->results;
    printf("  and %u more:", results->len - 1);
    unsigned named = 0;
    for (unsigned n = 0; n < results->len;) {
        const Result *first = results->pdata[n++];
        if (first == group->smallest)
            continue;
        unsigned count = 1;
        for (; n < results->len && *first->spec_name &&
               g_str_equal(((Result *)results->pdata[n])->spec_name, first->spec_name);
             n++)
            count += results->pdata[n] != group->smallest;
        if (named++ == SPECS_NAMED) {
            fputs(", ...", stdout);
            break;
        }
        text_print(stdout, COLOUR_NONE, "%s %s", named > 1 ? "," : "",
                   count > 1 ? first->spec_name : first->name);
        if (count > 1)
            printf(".* (%u)", count);
    }
    putchar('\n');
}

static void print_group(const Group *group, unsigned number)
{
    unsigned count = group->results->len;
    text_print(stdout, COLOUR_RED, "\nGroup %u", number);
    text_print(stdout, COLOUR_NONE, " on %s, %u case%s: %s\n", group->device->id, count,
               plural(count), group->title);
    text_print(stdout, COLOUR_NONE, "  %s%s: %s\n", count > 1 ? "smallest: " : "",
               group->smallest->name, group->smallest->message);
    result_print_body(group->smallest);
    if (count > 1)
        print_others(group);
}

/* Of one device's groups. They come last, where the reader of a long log starts. */
static void print_list(const GPtrArray *groups)
{
    size_t failures = 0;
    for (unsigned n = 0; n < groups->len; n++)
        failures += ((Group *)groups->pdata[n])->results->len;
    if (failures == groups->len && groups->len <= GROUPS_IN_FULL)
        return;
    text_print(stdout, COLOUR_NONE, "\n%zu failures on %s, in %u group%s by likely cause:\n",
               failures, ((Group *)groups->pdata[0])->device->id, groups->len, plural(groups->len));
    for (unsigned n = 0; n < MIN(groups->len, GROUPS_LISTED); n++) {
        const Group *group = groups->pdata[n];
        text_print(stdout, COLOUR_NONE, "  %6u  %s\n", group->results->len, group->title);
    }
    if (groups->len > GROUPS_LISTED)
        printf("  and %u more, which the reports have\n", groups->len - GROUPS_LISTED);
}

static GPtrArray *find_unexpected(const GPtrArray *groups, const DeviceRecord *device)
{
    GPtrArray *own = g_ptr_array_new();
    for (unsigned n = 0; n < groups->len; n++) {
        Group *group = groups->pdata[n];
        if (group->device == device && !group->is_known)
            g_ptr_array_add(own, group);
    }
    return own;
}

void groups_print(const Results *results, const GPtrArray *groups, bool with_examples)
{
    for (unsigned device = 0; with_examples && device < results->devices->len; device++) {
        g_autoptr(GPtrArray) own = find_unexpected(groups, results_device_at(results, device));
        for (unsigned n = 0; n < MIN(own->len, GROUPS_IN_FULL); n++)
            print_group(own->pdata[n], n + 1);
        if (own->len > GROUPS_IN_FULL)
            printf("\nand %u more; --verbose prints every failure in full\n",
                   own->len - GROUPS_IN_FULL);
    }
    for (unsigned device = 0; device < results->devices->len; device++) {
        g_autoptr(GPtrArray) own = find_unexpected(groups, results_device_at(results, device));
        print_list(own);
    }
}
