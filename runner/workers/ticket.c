#include "runner/workers/ticket.h"

#include "runner/result/match.h"

Ticket *ticket_new(const Task *task)
{
    Ticket *ticket = g_new(Ticket, 1);
    *ticket = (Ticket){
        .task = *task,
        .phase = task->failure ? PHASE_BLAME : PHASE_RUN,
        .result = task->failure ? result_ref(task->failure) : NULL,
    };
    return ticket;
}

void ticket_free(Ticket *ticket)
{
    result_unref(ticket->result);
    g_clear_pointer(&ticket->built_with, g_ptr_array_unref);
    g_free(ticket);
}

/* A path need not be UTF-8, so it travels escaped. */
static json_t *escape_path(const char *path)
{
    g_autofree char *escaped = path ? g_strescape(path, NULL) : NULL;
    return json_string(escaped);
}

json_t *ticket_request(const Ticket *ticket, const PoolOptions *options)
{
    const Task *task = &ticket->task;
    if (ticket->phase == PHASE_BLAME) {
        return json_pack("{ss so so so so*}", "do", "blame", "case", case_reference(task->test),
                         "device", device_record_write(task->device->record), "result",
                         result_write(ticket->result), "values",
                         escape_path(ticket->result->values_folder));
    }
    /* A retry would replace what the failure gave. */
    g_autofree char *dump =
        options->dump && task->device && ticket->phase == PHASE_RUN
            ? g_build_filename(options->dump, task->device->record->id, task->test->name, NULL)
            : NULL;
    return json_pack("{ss so so* so*}", "do", task->device ? "run" : "check", "case",
                     case_reference(task->test), "values", escape_path(options->values_folder),
                     "dump", escape_path(dump));
}

static bool ran_well(const Result *result)
{
    return result->status == STATUS_PASS || result_has_answer(result);
}

static void name_neighbours(const Ticket *ticket)
{
    for (unsigned n = 0; ticket->built_with && n < ticket->built_with->len; n++) {
        const Case *test = ticket->built_with->pdata[n];
        if (test != ticket->task.test)
            texts_append(&ticket->result->neighbours, test->name);
    }
}

/* An answer with no expectation must at least be the same each time. */
static bool fail_if_changed(const Result *first, Result *result)
{
    g_autoptr(GString) reason = g_string_new(NULL);
    if (!result_has_answer(first) || !result_has_answer(result) ||
        answers_match(first, result, reason) != MATCH_DIFFER)
        return false;
    result->status = STATUS_FAIL;
    text_set_printf(&result->message, "another answer than in the first run: %s", reason->str);
    g_clear_pointer(&result->values, json_decref);
    return true;
}

/* A driver can damage the process so that it dies elsewhere, which a fresh worker then shows. */
static bool wants_retry(const Ticket *ticket, const Answer *answer, const PoolOptions *options)
{
    Status status = answer->died_outside_driver ? STATUS_CRASH : ticket->result->status;
    return status_is_failure(status) && options->hooks->wants_retry &&
           options->hooks->wants_retry(options->context, &ticket->task, status);
}

static Phase blame_or_finish(const Ticket *ticket, const PoolOptions *options)
{
    const Result *result = ticket->result;
    bool failed = status_is_failure(result->status) || result->status == STATUS_FLAKE;
    return options->blames && failed && result->blame == BLAME_NONE ? PHASE_BLAME : PHASE_DONE;
}

static Phase take_run(Ticket *ticket, Result *result, const Answer *answer,
                      const PoolOptions *options)
{
    g_autoptr(Result) first = g_steal_pointer(&ticket->result);
    bool changed = fail_if_changed(first, result);
    bool repeats = ++ticket->runs < options->repeat && ran_well(result);
    ticket->result = result_ref(repeats && first ? first : result);
    if (repeats)
        return PHASE_RUN;
    if (result->passes_alone)
        name_neighbours(ticket);
    else if (!changed && wants_retry(ticket, answer, options))
        return PHASE_RETRY;
    return blame_or_finish(ticket, options);
}

/* The first failure stays the result, since it is the one to explain. */
static void take_retry(Ticket *ticket, const Result *retry)
{
    Result *result = ticket->result;
    if (result->status == STATUS_ERROR && retry->status != STATUS_ERROR)
        result->status = STATUS_CRASH;
    result->first_status = result->status;
    result->retry_status = ran_well(retry) ? STATUS_PASS : retry->status;
    if (ran_well(retry)) {
        result->status = STATUS_FLAKE;
        name_neighbours(ticket);
    }
}

static void take_blame(Result *result, const Result *reply)
{
    bool failed = reply->status == STATUS_ERROR;
    result->blame = failed ? BLAME_UNKNOWN : reply->blame;
    text_set(&result->blame_reason, failed ? reply->message : reply->blame_reason);
    /* A worker that died or hung said nothing of the case, and one that had an answer little. */
    if (!result->includes)
        result->includes = json_incref(reply->includes);
    if (!*result->traits) {
        texts_set(&result->uses, reply->uses);
        texts_set(&result->traits, reply->traits);
        result->invocations = reply->invocations;
    }
    result_take_sources(result, reply);
}

void ticket_advance(Ticket *ticket, const Answer *answer, const PoolOptions *options)
{
    const Task *task = &ticket->task;
    g_autoptr(Result) result = answer_result(answer);
    if (ticket->phase == PHASE_BLAME) {
        take_blame(ticket->result, result);
        g_clear_pointer(&ticket->result->witness, json_decref);
        ticket->phase = PHASE_DONE;
        return;
    }
    result->values_folder = g_strdup(options->values_folder);
    text_set(&result->name, task->test->name);
    text_set(&result->device, task->device ? task->device->record->id : NULL);
    if (ticket->phase == PHASE_RETRY) {
        take_retry(ticket, result);
        ticket->phase = blame_or_finish(ticket, options);
    } else {
        ticket->phase = take_run(ticket, result, answer, options);
    }
    if (ticket->phase == PHASE_DONE)
        g_clear_pointer(&ticket->result->witness, json_decref);
    ticket->seconds += answer->seconds;
    ticket->result->seconds = ticket->seconds;
    ticket->result->runs = options->repeat > 1 ? ticket->runs : 0;
}
