#include "runner/result/match.h"

#include "runner/result/distance.h"

bool result_has_answer(const Result *result)
{
    const char *buffer;
    json_t *record;
    json_object_foreach (result ? result->values : NULL, buffer, record) {
        if (values_are_answer(record))
            return true;
    }
    return false;
}

static Distance buffer_distance(const Result *one, const Result *other, const char *buffer)
{
    g_autoptr(Values) left = values_read(one, buffer);
    g_autoptr(Values) right = values_read(other, buffer);
    return left && right ? values_distance(left, right)
                         : (Distance){.unlike = "only one has its values"};
}

static Match buffer_match(const Result *one, const Result *other, const char *buffer,
                          GString *reason)
{
    Distance distance = buffer_distance(one, other, buffer);
    g_string_printf(reason, "%s: ", buffer);
    if (!distance.unlike && !distance.intolerable && !distance.rest_differs)
        return MATCH_AGREE;
    if (distance.unlike || distance.excuse) {
        g_string_append(reason, distance.unlike ? distance.unlike : distance.excuse);
        return MATCH_UNKNOWN;
    }
    distance_append(reason, &distance, buffer);
    return MATCH_DIFFER;
}

Match answers_match(const Result *one, const Result *other, GString *reason)
{
    Match worst = MATCH_AGREE;
    g_autoptr(GString) own_reason = g_string_new(NULL);
    const char *buffer;
    json_t *record;
    json_object_foreach (one->values, buffer, record) {
        Match match =
            values_are_answer(record) ? buffer_match(one, other, buffer, own_reason) : MATCH_AGREE;
        if (match > worst) {
            worst = match;
            g_string_assign(reason, own_reason->str);
        }
    }
    return worst;
}
