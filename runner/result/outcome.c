#include "runner/result/outcome.h"

#include <string.h>

#include "backends/backend.h"

const char *const status_names[] = {"pass",    "fail",  "skip",  "crash",
                                    "timeout", "flake", "error", NULL};

Outcome *outcome_new(void)
{
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){STATUS_PASS, g_string_new(NULL), g_string_new(NULL), json_object()};
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    if (!outcome)
        return;
    g_string_free(outcome->message, true);
    g_string_free(outcome->detail, true);
    json_decref(outcome->fields);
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
