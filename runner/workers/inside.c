#include "runner/workers/inside.h"

#include "runner/workers/server.h"
#include "runner/workers/signals.h"

#include <unistd.h>

static Server *server;
static bool has_started;

/* A driver that calls exit(0) must not make the run look green. */
static void catch_exit(void)
{
    if (!server)
        return;
    fflush(stdout);
    fputs("crosslane: the driver ended the process\n", stderr);
    _exit(1);
}

json_t *inside_start(const Driver *driver, const DriverOptions *options, bool takes_shortcuts,
                     GError **error)
{
    if (has_started) {
        backend_fail(error, BACKEND_ERROR_INTERNAL, "one process loads a driver only once");
        return NULL;
    }
    has_started = true;
    atexit(catch_exit);
    /* Nothing polls while the driver runs, so a signal that was held would never be noticed. */
    signals_restore();
    for (char **setting = driver->settings; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        g_setenv(parts[0], parts[1], true);
    }
    server = server_new(driver->backend, takes_shortcuts);
    return server_load(server, options);
}

json_t *inside_answer(const json_t *request)
{
    json_t *reply = server_answer(server, request);
    if (!reply)
        inside_end();
    return reply;
}

void inside_end(void)
{
    if (server)
        server_free(server);
    server = NULL;
}
