/* One worker on one device, for requests that come one at a time. It is replaced when it dies. */
#pragma once

#include "runner/workers/devices.h"

/* Starts zeroed but for these two. */
typedef struct {
    const FoundDevice *device;
    WorkerOptions options;
    Worker *worker;
} Client;

/* Takes `request`, and adds the case to it. Fails if the device does not open, or on a signal. */
Answer *client_ask(Client *client, const Case *test, json_t *request, GError **error);
Result *client_run(Client *client, const Case *test, GError **error);

/* The next request gets a fresh worker. */
void client_stop(Client *client);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Client, client_stop)
