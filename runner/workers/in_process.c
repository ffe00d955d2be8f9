#include "runner/workers/in_process.h"

#include "runner/workers/server.h"
#include "runner/workers/signals.h"

#include <unistd.h>

static Server *server;
static GStrv environment; /* kept for good, since the driver may hold pointers into it */

/* A driver that calls exit(0) must not make the run look green. */
static void catch_exit(void)
{
    if (!server)
        return;
    fflush(stdout);
    fputs("crosslane: the driver ended the process\n", stderr);
    _exit(1);
}

json_t *in_process_start(const Driver *driver, const char *scratch, const WorkerOptions *options,
                         GError **error)
{
    if (environment) {
        backend_fail(error, BACKEND_ERROR_INTERNAL, "one process loads a driver only once");
        return NULL;
    }

    atexit(catch_exit);
    /* Nothing polls while the driver runs, so a signal that was held would never be noticed. */
    signals_restore();
    environ = environment = driver_environment(driver);
    server = server_new(driver->backend, !options->no_shortcuts, options->overrides);
    DriverOptions loading = {driver->file, scratch, options->trace, options->validate,
                             options->opencl};
    return server_load(server, &loading, options->identify);
}

json_t *in_process_answer(const json_t *request)
{
    json_t *reply = server_answer(server, request);
    if (!reply)
        in_process_end();
    return reply;
}

void in_process_end(void)
{
    if (server)
        server_free(server);
    server = NULL;
}
