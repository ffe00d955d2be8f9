#include "runner/report/agreement.h"

#include "runner/report/text.h"

typedef struct {
    size_t votes[MATCH_DIFFER + 1];
    const char *first[MATCH_DIFFER + 1]; /* the label of the first to vote so */
} Poll;

static char *poll_message(const Poll *poll, Status status)
{
    size_t agree = poll->votes[MATCH_AGREE];
    size_t differ = poll->votes[MATCH_DIFFER];
    if (status == STATUS_PASS)
        return g_strdup_printf("has no expectation, but agrees with %zu other device%s", agree,
                               plural(agree));
    if (status == STATUS_SKIP)
        return g_strdup("no pass, since it may rightly differ from every other device");
    if (differ == 1)
        return g_strdup_printf("differs from %s; either may be wrong", poll->first[MATCH_DIFFER]);
    return g_strdup_printf("differs from %zu other devices, and agrees with %zu", differ, agree);
}

Result *agreement_judge(const Result *const *results, const char *const *labels, size_t count,
                        size_t index)
{
    const Result *result = results[index];
    if (!result_has_answer(result))
        return NULL;
    g_autoptr(GString) detail = g_string_new(NULL);
    g_autoptr(GString) reason = g_string_new(NULL);
    Poll poll = {0};
    for (size_t n = 0; n < count; n++) {
        if (n == index || !result_has_answer(results[n]))
            continue;
        Match match = answers_match(result, results[n], reason);
        if (poll.votes[match]++ == 0)
            poll.first[match] = labels[n];
        if (match != MATCH_AGREE)
            g_string_append_printf(detail, "against %s: %s\n", labels[n], reason->str);
    }
    size_t agree = poll.votes[MATCH_AGREE];
    size_t differ = poll.votes[MATCH_DIFFER];
    if (!agree && !differ && !poll.votes[MATCH_UNKNOWN])
        return NULL;
    Status status = agree && agree >= differ ? STATUS_PASS : differ ? STATUS_FAIL : STATUS_SKIP;
    g_autofree char *message = poll_message(&poll, status);
    Result *agreement = result_new(result->name, result->device, status, message);
    text_set(&agreement->detail, detail->str);
    return agreement;
}

static void add_if_news(GPtrArray *agreements, const Result *result, Result *agreement)
{
    if (!agreement || g_str_equal(agreement->message, result->message))
        return;
    if (agreement->status == STATUS_FAIL) {
        agreement->blame = result->blame;
        text_set(&agreement->blame_reason, result->blame_reason);
        result_take_sources(agreement, result);
    }
    if (result->baseline != STATUS_NONE && agreement->status != STATUS_SKIP) {
        bool is_listed = result->baseline == agreement->status || result->baseline == STATUS_FLAKE;
        agreement->expected = is_listed ? EXPECTED_YES : EXPECTED_NO;
    }
    g_ptr_array_add(agreements, result_ref(agreement));
}

GPtrArray *agreements_find(const Results *results)
{
    GPtrArray *agreements = g_ptr_array_new_with_free_func((GDestroyNotify)result_unref);
    unsigned count = results->devices->len;
    g_autofree const Result **row = g_new(const Result *, count);
    g_autofree const char **ids = g_new(const char *, count);
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        if (!result_has_answer(result))
            continue;
        size_t index = 0;
        for (unsigned k = 0; k < count; k++) {
            ids[k] = results_device_at(results, k)->id;
            row[k] = results_find(results, result->name, ids[k]);
            index = row[k] == result ? k : index;
        }
        g_autoptr(Result) agreement = agreement_judge(row, ids, count, index);
        add_if_news(agreements, result, agreement);
    }
    return agreements;
}

json_t *agreement_write(const Result *agreement)
{
    json_t *record = result_write(agreement);
    record_set_text(record, "type", "agreement");
    json_object_del(record, "seconds");

    return record;
}
