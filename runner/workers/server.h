/* Answers the requests of protocol.h. This is the only place where a driver is loaded. */
#pragma once

#include "backends/backend.h"
#include "runner/load/suite.h"
#include "runner/workers/protocol.h"

typedef struct Server Server;

/* A process has one in its life. `backend` is NULL for one that loads no driver. */
Server *server_new(const Backend *backend, bool takes_shortcuts, Overrides overrides);
/* Closes the device and unloads the driver. */
void server_free(Server *server);

/* The first reply. With `identify` it says which libraries the driver is made of. */
json_t *server_load(Server *server, const DriverOptions *options, bool identify);
/* NULL when it is time to quit. */
json_t *server_answer(Server *server, const json_t *request);
