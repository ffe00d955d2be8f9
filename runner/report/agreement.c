#include "runner/report/agreement.h"

#include "runner/report/distance.h"
#include "runner/report/text.h"

bool result_has_answer(const json_t *result)
{
    const char *buffer;
    json_t *record;
    json_object_foreach (json_object_get(result, "values"), buffer, record) {
        if (values_are_answer(record))
            return true;
    }
    return false;
}

static Accord buffer_accord(const json_t *one, const json_t *other, const char *buffer,
                            GString *reason)
{
    g_autoptr(Values) left = values_read(one, buffer);
    g_autoptr(Values) right = values_read(other, buffer);
    Distance distance = {.unlike = "only one has its values"};
    if (left && right)
        distance = values_distance(left, right);
    g_string_printf(reason, "%s: ", buffer);
    if (!distance.unlike && !distance.intolerable && !distance.rest_differs)
        return ACCORD_AGREE;
    if (distance.unlike || distance.excuse) {
        g_string_append(reason, distance.unlike ? distance.unlike : distance.excuse);
        return ACCORD_UNKNOWN;
    }
    distance_append(reason, &distance, buffer);
    return ACCORD_DIFFER;
}

Accord answers_accord(const json_t *one, const json_t *other, GString *reason)
{
    Accord worst = ACCORD_AGREE;
    g_autoptr(GString) own_reason = g_string_new(NULL);
    const char *buffer;
    json_t *record;
    json_object_foreach (json_object_get(one, "values"), buffer, record) {
        Accord accord = values_are_answer(record) ? buffer_accord(one, other, buffer, own_reason)
                                                  : ACCORD_AGREE;
        if (accord > worst) {
            worst = accord;
            g_string_assign(reason, own_reason->str);
        }
    }
    return worst;
}

typedef struct {
    size_t votes[ACCORD_DIFFER + 1];
    const char *first[ACCORD_DIFFER + 1]; /* the label of the first to vote so */
} Poll;

static char *poll_message(const Poll *poll, Status status)
{
    size_t agree = poll->votes[ACCORD_AGREE];
    size_t differ = poll->votes[ACCORD_DIFFER];
    if (status == STATUS_PASS)
        return g_strdup_printf("has no expectation, but agrees with %zu other device%s", agree,
                               plural(agree));
    if (status == STATUS_SKIP)
        return g_strdup("no pass, since it may rightly differ from every other device");
    if (differ == 1)
        return g_strdup_printf("differs from %s; either may be wrong", poll->first[ACCORD_DIFFER]);
    return g_strdup_printf("differs from %zu other devices, and agrees with %zu", differ, agree);
}

json_t *agreement_judge(const json_t *const *results, const char *const *labels, size_t count,
                        size_t index)
{
    const json_t *result = results[index];
    if (!result_has_answer(result))
        return NULL;
    g_autoptr(GString) detail = g_string_new(NULL);
    g_autoptr(GString) reason = g_string_new(NULL);
    Poll poll = {0};
    for (size_t n = 0; n < count; n++) {
        if (n == index || !result_has_answer(results[n]))
            continue;
        Accord accord = answers_accord(result, results[n], reason);
        if (poll.votes[accord]++ == 0)
            poll.first[accord] = labels[n];
        if (accord != ACCORD_AGREE)
            g_string_append_printf(detail, "against %s: %s\n", labels[n], reason->str);
    }
    size_t agree = poll.votes[ACCORD_AGREE];
    size_t differ = poll.votes[ACCORD_DIFFER];
    if (!agree && !differ && !poll.votes[ACCORD_UNKNOWN])
        return NULL;
    Status status = agree && agree >= differ ? STATUS_PASS : differ ? STATUS_FAIL : STATUS_SKIP;
    g_autofree char *message = poll_message(&poll, status);
    json_t *record = json_pack("{ss ss ss ss so}", "type", "agreement", "case",
                               record_text(result, "case"), "device", record_text(result, "device"),
                               "status", status_names[status], "message", json_text(message));
    record_set_text(record, "detail", detail->str);
    return record;
}

static void add_if_news(json_t *records, const json_t *result, json_t *record)
{
    if (!record || g_str_equal(record_text(record, "message"), record_text(result, "message")))
        return;
    Status listed = record_status(result, "baseline");
    Status status = result_status(record);
    if (listed != STATUS_COUNT && status != STATUS_SKIP)
        json_object_set_new(record, "expected",
                            json_boolean(listed == status || listed == STATUS_FLAKE));
    json_array_append(records, record);
}

json_t *agreements_find(const Results *results)
{
    json_t *records = json_array();
    unsigned count = results->devices->len;
    g_autofree const json_t **row = g_new(const json_t *, count);
    g_autofree const char **ids = g_new(const char *, count);
    for (unsigned n = 0; n < results->results->len; n++) {
        const json_t *result = results->results->pdata[n];
        if (!result_has_answer(result))
            continue;
        size_t index = 0;
        for (unsigned k = 0; k < count; k++) {
            ids[k] = record_text(results->devices->pdata[k], "id");
            row[k] = results_find(results, record_text(result, "case"), ids[k]);
            index = row[k] == result ? k : index;
        }
        g_autoptr(json_t) record = agreement_judge(row, ids, count, index);
        add_if_news(records, result, record);
    }
    return records;
}
