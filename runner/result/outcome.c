#include "runner/result/outcome.h"

#include <string.h>

#include "backends/reference.h"

const char *const status_names[] = {"pass",    "fail",  "skip",  "crash",
                                    "timeout", "flake", "error", NULL};

const char *const blame_names[] = {NULL, "driver", "kernel", "unknown"};

Outcome *outcome_new(void)
{
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){
        .message = g_string_new(NULL),
        .detail = g_string_new(NULL),
        .blame_reason = g_string_new(NULL),

        .includes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    if (!outcome)
        return;
    g_string_free(outcome->message, true);
    g_string_free(outcome->detail, true);
    g_string_free(outcome->blame_reason, true);

    g_strfreev(outcome->uses);
    g_strfreev(outcome->traits);
    g_free(outcome->glsl);
    g_free(outcome->driver_source);
    json_decref(outcome->pictures);
    json_decref(outcome->outcomes);
    json_decref(outcome->values);
    json_decref(outcome->depends);
    json_decref(outcome->witness);
    g_hash_table_unref(outcome->includes);
    g_free(outcome);
}

void outcome_say(Outcome *outcome, const char *format, ...)
{
    if (outcome->message->len)
        g_string_append(outcome->message, "; ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(outcome->message, format, arguments);
    va_end(arguments);
}

void outcome_set_error(Outcome *outcome, const GError *error)
{
    static const Status statuses[] = {
        [BACKEND_ERROR_MISSING] = STATUS_ERROR, [BACKEND_ERROR_UNSUPPORTED] = STATUS_SKIP,
        [BACKEND_ERROR_BUILD] = STATUS_FAIL,    [BACKEND_ERROR_DRIVER] = STATUS_FAIL,
        [BACKEND_ERROR_LOST] = STATUS_FAIL,     [BACKEND_ERROR_INTERNAL] = STATUS_ERROR,
    };
    outcome->status = error->domain == BACKEND_ERROR ? statuses[error->code] : STATUS_ERROR;
    if (error->domain == REFERENCE_ERROR)
        outcome->status = error->code == REFERENCE_ERROR_UNDEFINED ? STATUS_FAIL : STATUS_SKIP;
    outcome->device_lost |= g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_LOST);
    int length = (int)strcspn(error->message, "\n");
    outcome_say(outcome, "%.*s", length, error->message);
    g_autofree char *rest = g_strchomp(g_strdup(error->message + length));
    if (*rest)
        g_string_append_printf(outcome->detail, "%s\n", rest + 1);
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}
