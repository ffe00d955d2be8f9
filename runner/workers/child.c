/* The life of a worker process: a Server behind a socket. */
#include "runner/workers/backtrace.h"
#include "runner/workers/server.h"
#include "runner/workers/stage_watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

/*
 * If the main process is killed outright, nobody is left to end this worker, the compilers that its
 * driver started, or its scratch folder. A guard, forked before any driver is loaded, waits for
 * that.
 */
static void start_guard(const char *scratch)
{
    pid_t group = getpid();
    if (fork() != 0)
        return;
    struct pollfd socket = {.fd = WORKER_SOCKET, .events = POLLRDHUP};
    while (poll(&socket, 1, -1) < 0 && errno == EINTR)
        continue;
    setpgid(0, 0);
    kill(-group, SIGKILL);
    scratch_remove(scratch);
    _exit(0);
}

/* NULL when the main process has gone. */
static json_t *read_request(FILE *requests)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, requests) < 0) {
        if (feof(requests) || errno != EINTR)
            return NULL;
        clearerr(requests);
    }
    return json_loads(line, 0, NULL);
}

/* What follows `prefix` in one of the flags, or NULL. */
static const char *find_setting(const char *const *flags, const char *prefix)
{
    while (*flags && !g_str_has_prefix(*flags, prefix))
        flags++;
    return *flags ? *flags + strlen(prefix) : NULL;
}

int worker_serve(char **arguments)
{
    const Backend *backend = *arguments ? backend_find(arguments[0]) : NULL;
    bool is_sound = g_strv_length(arguments) >= 3 && (backend || !*arguments[0]);
    FILE *requests = is_sound && getpgrp() == getpid() ? fdopen(WORKER_SOCKET, "r") : NULL;
    if (!requests) {
        fputs("crosslane: " WORKER_COMMAND " is for crosslane's own use\n", stderr);
        return 2;
    }
    const char *const *flags = (const char *const *)arguments + 3;
    const DriverOptions options = {
        .file = arguments[1],
        .scratch = arguments[2],
        .trace = g_strv_contains(flags, "trace"),
        .validate = g_strv_contains(flags, "validate"),
        .opencl = {find_setting(flags, "opencl-compiler="), find_setting(flags, "opencl-options=")},
    };
    prctl(PR_SET_NAME, "crosslane");
    fcntl(WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    stage_publish(WORKER_STAGE);
    start_guard(options.scratch);
    backtrace_arm(options.scratch);
    /* What a driver prints must be out before it crashes, and before the next case starts. */
    setvbuf(stdout, NULL, _IONBF, 0);

    const char *size = find_setting(flags, "subgroup-size=");
    Overrides overrides = {.optimize = g_strv_contains(flags, "optimize"),
                           .subgroup_size = size ? g_ascii_strtoull(size, NULL, 10) : 0};
    Server *server = server_new(backend, !g_strv_contains(flags, "no-shortcuts"), overrides);
    for (json_t *reply = server_load(server, &options, g_strv_contains(flags, "identify"));
         reply;) {
        message_send(WORKER_SOCKET, reply);
        json_decref(reply);
        g_autoptr(json_t) request = read_request(requests);
        reply = server_answer(server, request);
    }
    server_free(server);
    fclose(requests);
    return 0;
}
