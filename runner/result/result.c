#include "runner/result/result.h"

#include "runner/result/includes.h"

#define MEMBER(name, kind) #name, kind, offsetof(Result, name)

static const RecordMember members[] = {
    {"case", MEMBER_TEXT, offsetof(Result, name)},
    {MEMBER(device, MEMBER_TEXT)},
    {MEMBER(status, MEMBER_STATUS)},
    {MEMBER(message, MEMBER_TEXT), .always = true},
    {MEMBER(seconds, MEMBER_SECONDS)},
    {MEMBER(blame, MEMBER_BLAME)},
    {MEMBER(blame_reason, MEMBER_TEXT)},
    {MEMBER(unchecked, MEMBER_COUNT)},
    {MEMBER(detail, MEMBER_TEXT)},
    {MEMBER(log, MEMBER_TEXT)},
    {MEMBER(backtrace, MEMBER_TEXTS)},
    {MEMBER(notes, MEMBER_TEXTS)},
    {MEMBER(about, MEMBER_TEXT)},
    {MEMBER(spec, MEMBER_TEXT)},
    {MEMBER(spec_name, MEMBER_TEXT)},
    {MEMBER(digest, MEMBER_TEXT)},
    {MEMBER(includes, MEMBER_DOCUMENT)},
    {MEMBER(uses, MEMBER_TEXTS)},
    {MEMBER(traits, MEMBER_TEXTS)},
    {MEMBER(invocations, MEMBER_COUNT)},
    {MEMBER(subgroup_size, MEMBER_COUNT)},
    {MEMBER(glsl, MEMBER_TEXT)},
    {MEMBER(driver_source, MEMBER_TEXT)},
    {MEMBER(pictures, MEMBER_DOCUMENT)},
    {MEMBER(outcomes, MEMBER_DOCUMENT)},
    {MEMBER(values, MEMBER_DOCUMENT)},
    {MEMBER(depends, MEMBER_DOCUMENT)},
    {MEMBER(witness, MEMBER_DOCUMENT)},
    {MEMBER(whole_file, MEMBER_FLAG)},
    {MEMBER(passes_alone, MEMBER_FLAG)},
    {MEMBER(runs, MEMBER_COUNT)},
    {MEMBER(first_status, MEMBER_STATUS)},
    {MEMBER(retry_status, MEMBER_STATUS)},
    {MEMBER(neighbours, MEMBER_TEXTS)},
    {MEMBER(baseline, MEMBER_STATUS)},
    {MEMBER(baseline_line, MEMBER_TEXT)},
    {MEMBER(expected, MEMBER_EXPECTATION)},
    {MEMBER(again, MEMBER_TEXT)},
    {MEMBER(spec_text, MEMBER_TEXT)},
    {MEMBER(unknown, MEMBER_REST)},
};

Result *result_read(const json_t *record)
{
    Result *result = g_rc_box_new0(Result);
    record_read(members, record, result);
    return result;
}

json_t *result_write(const Result *result)
{
    return record_write(members, "result", result);
}

Result *result_new(const char *name, const char *device, Status status, const char *message)
{
    Result *result = result_read(NULL);
    text_set(&result->name, name);
    text_set(&result->device, device);
    result->status = status;
    text_set(&result->message, message);
    return result;
}

Result *result_from_outcome(const Outcome *outcome, const char *spec_path)
{
    Result *result = result_new(NULL, NULL, outcome->status, outcome->message->str);
    text_set(&result->detail, outcome->detail->str);
    result->includes = includes_describe(outcome->includes, spec_path);
    result->blame = outcome->blame;
    text_set(&result->blame_reason, outcome->blame_reason->str);
    result->unchecked = (int64_t)outcome->unchecked;
    result->subgroup_size = outcome->subgroup_size;
    texts_set(&result->uses, outcome->uses);
    texts_set(&result->traits, outcome->traits);
    result->invocations = (int64_t)outcome->invocations;
    text_set(&result->glsl, outcome->glsl);
    text_set(&result->driver_source, outcome->driver_source);
    result->pictures = json_incref(outcome->pictures);
    result->outcomes = json_incref(outcome->outcomes);
    /* Other devices could outvote a result that has values, and a failure must stand. */
    if (!status_is_failure(outcome->status))
        result->values = json_incref(outcome->values);
    result->depends = json_incref(outcome->depends);
    result->witness = json_incref(outcome->witness);
    result->whole_file = outcome->whole_file;
    result->passes_alone = outcome->passes_alone;

    return result;
}

Result *result_ref(Result *result)
{
    return g_rc_box_acquire(result);
}

static void result_clear(void *result)
{
    g_free(((Result *)result)->values_folder);
    record_clear(members, result);
}

void result_unref(Result *result)
{
    if (result)
        g_rc_box_release_full(result, result_clear);
}

void result_take_sources(Result *result, const Result *other)
{
    if (*result->driver_source)
        return;
    text_set(&result->glsl, other->glsl);
    text_set(&result->driver_source, other->driver_source);
}

bool status_is_failure(Status status)
{
    return status == STATUS_FAIL || status == STATUS_CRASH || status == STATUS_TIMEOUT;
}

bool result_is_known(const Result *result)
{
    return result->expected == EXPECTED_YES &&
           (status_is_failure(result->status) || result->status == STATUS_FLAKE);
}

bool result_is_unexpected(const Result *result)
{
    if (result->status == STATUS_PASS || result->status == STATUS_SKIP)
        return result->expected == EXPECTED_NO;
    return !result_is_known(result);
}

char *result_blame_text(const Result *result)
{
    static const char *const parties[BLAME_COUNT] = {
        [BLAME_NONE] = "",
        [BLAME_DRIVER] = "the driver",
        [BLAME_KERNEL] = "the kernel or its spec, not the driver",
        [BLAME_UNKNOWN] = "unknown",
    };
    const char *reason = result->blame == BLAME_NONE ? "" : result->blame_reason;
    return g_strchomp(g_strconcat(parties[result->blame], *reason ? ": " : "", reason, NULL));
}

ResultKind result_kind(const Result *result)
{
    if (result_is_unexpected(result))
        return RESULT_UNEXPECTED;
    if (result_is_known(result))
        return RESULT_KNOWN;
    return result->status == STATUS_SKIP ? RESULT_SKIPPED : RESULT_PASSED;
}

char *result_area(const Result *result)
{
    return g_strndup(result->name, strcspn(result->name, "."));
}
