#include "runner/workers/client.h"

void client_stop(Client *client)
{
    g_clear_pointer(&client->worker, worker_free);
}

static Answer *start(Client *client)
{
    client->worker = worker_start(client->device->listing->driver, &client->options);
    Answer *loaded = worker_call(client->worker, NULL, 0);
    if (!loaded || answer_trouble(loaded))
        return loaded;
    answer_free(loaded);
    return worker_call(client->worker, device_open_request(client->device),
                       worker_setup_seconds(&client->options));
}

Answer *client_ask(Client *client, const Case *test, json_t *request, GError **error)
{
    g_autoptr(json_t) asked = request;
    json_object_set_new(asked, "case", case_reference(test));
    bool is_open = client->worker;
    g_autoptr(Answer) opened = is_open ? NULL : start(client);
    const char *trouble = opened ? answer_trouble(opened) : NULL;
    Answer *answer =
        is_open || (opened && !trouble)
            ? worker_call(client->worker, json_incref(asked), client->options.timeout_seconds)
            : NULL;
    if (!answer)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "%s: %s",
                    client->device->record->id, trouble ? trouble : "interrupted");
    if (!answer || !answer->reply || json_is_true(json_object_get(answer->reply, "lost")))
        client_stop(client);
    return answer;
}

Result *client_run(Client *client, const Case *test, GError **error)
{
    g_autoptr(Answer) answer = client_ask(client, test, json_pack("{ss}", "do", "run"), error);
    if (!answer)
        return NULL;
    Result *result = answer_result(answer);
    text_set(&result->name, test->name);
    text_set(&result->device, client->device->record->id);
    result->seconds = answer->seconds;
    return result;
}
