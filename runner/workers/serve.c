/* The worker process: the only place where a driver is loaded. */
#include "runner/export/export.h"
#include "runner/workers/protocol.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef struct {
    Target target;
    GPtrArray *infos;
    GHashTable *specs; /* by name and path */
} Server;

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

static json_t *describe_device(const DeviceInfo *info)
{
    json_t *features = json_array();
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (info->features & FEATURE_BIT(feature))
            json_array_append_new(features, json_string(feature_name(feature)));
    }
    json_t *limits = json_object();
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++) {
        json_object_set_new(limits, limit_name(limit),
                            json_integer(MIN(info->limits[limit], (uint64_t)INT64_MAX)));
    }
    json_t *extensions = json_array();
    for (char **extension = info->extensions; extension && *extension; extension++)
        json_array_append_new(extensions, json_text(*extension));
    return json_pack("{ss? ss? ss? ss? ss* so so so}", "name", info->name, "driver", info->driver,
                     "version", info->version, "details", info->details, "platform", info->platform,
                     "features", features, "limits", limits, "extensions", extensions);
}

static json_t *error_reply(const char *message)
{
    return json_pack("{so}", "error", json_text(message));
}

static json_t *load_driver(Server *server, const DriverOptions *options)
{
    g_autoptr(GError) error = NULL;
    server->infos = server->target.backend->load(options, &error);
    if (!server->infos)
        return error_reply(error->message);
    json_t *devices = json_array();
    for (unsigned n = 0; n < server->infos->len; n++)
        json_array_append_new(devices, describe_device(server->infos->pdata[n]));
    return json_pack("{so}", "devices", devices);
}

static json_t *open_device(Server *server, const json_t *request)
{
    size_t index = json_integer_value(json_object_get(request, "index"));
    const DeviceInfo *info = index < server->infos->len ? server->infos->pdata[index] : NULL;
    if (!info || g_strcmp0(info->name, record_text(request, "name")) != 0)
        return error_reply("the driver no longer lists this device");
    g_autoptr(GError) error = NULL;
    server->target.device = server->target.backend->open(info, &error);
    return server->target.device ? json_object() : error_reply(error->message);
}

static const Case *find_case(Server *server, const json_t *reference, GError **error)
{
    /* A path need not be UTF-8, so it travels escaped. */
    g_autofree char *path = g_strcompress(record_text(reference, "path"));
    const char *name = record_text(reference, "name");
    g_autofree char *key = g_strconcat(name, " ", path, NULL);
    Spec *spec = g_hash_table_lookup(server->specs, key);
    if (!spec) {
        spec = spec_load(path, name, error);
        if (!spec)
            return NULL;
        g_hash_table_insert(server->specs, g_steal_pointer(&key), spec);
    }
    if (!g_str_equal(spec->digest, record_text(reference, "digest"))) {
        g_set_error(error, SPEC_ERROR, SPEC_ERROR_FILE, "%s: changed during the run", path);
        return NULL;
    }
    return spec->cases->pdata[json_integer_value(json_object_get(reference, "index"))];
}

static json_t *prebuild_cases(Server *server, const json_t *request)
{
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    size_t n;
    json_t *reference;
    json_array_foreach (json_object_get(request, "cases"), n, reference) {
        const Case *test = find_case(server, reference, NULL);
        if (test)
            g_ptr_array_add(tests, (void *)test);
    }
    cases_prebuild((const Case *const *)tests->pdata, tests->len, &server->target);
    return json_object();
}

static json_t *run_case(Server *server, const json_t *request)
{
    g_autoptr(GError) error = NULL;
    const Case *test = find_case(server, json_object_get(request, "case"), &error);
    g_autoptr(Outcome) outcome = test ? case_run(test, &server->target) : outcome_new();
    if (!test)
        outcome_set_error(outcome, error);
    json_t *result = json_pack("{ss so}", "status", status_names[outcome->status], "message",
                               json_text(outcome->message->str));
    record_set_text(result, "detail", outcome->detail->str);
    json_object_update_missing(result, outcome->fields);
    return json_pack("{so sb}", "result", result, "lost", outcome->device_lost);
}

static json_t *export_case(Server *server, const json_t *request)
{
    ExportOptions options = {record_text(request, "format"), record_text(request, "report"),
                             json_is_true(json_object_get(request, "dry"))};
    g_autoptr(GError) error = NULL;
    const Case *test = find_case(server, json_object_get(request, "case"), &error);
    g_autofree char *text = test ? case_export(test, &server->target, &options, &error) : NULL;
    return text ? json_pack("{so}", "text", json_text(text)) : error_reply(error->message);
}

static const struct {
    const char *name;
    json_t *(*handle)(Server *server, const json_t *request);
} handlers[] = {
    {"open", open_device},
    {"prebuild", prebuild_cases},
    {"run", run_case},
    {"export", export_case},
};

/* NULL when it is time to quit. */
static json_t *answer_next_request(Server *server, FILE *requests)
{
    g_autofree char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, requests) < 0) {
        if (feof(requests) || errno != EINTR)
            return NULL;
        clearerr(requests);
    }
    g_autoptr(json_t) request = json_loads(line, 0, NULL);
    for (size_t n = 0; n < G_N_ELEMENTS(handlers); n++) {
        if (g_str_equal(handlers[n].name, record_text(request, "do")))
            return handlers[n].handle(server, request);
    }
    return NULL;
}

static void server_clear(Server *server)
{
    const Backend *backend = server->target.backend;
    if (server->target.device)
        backend->close(server->target.device);
    if (server->infos) {
        backend->unload();
        g_ptr_array_unref(server->infos);
    }
    g_hash_table_unref(server->specs);
}

int worker_serve(char **arguments)
{
    const Backend *backend = g_strv_length(arguments) >= 3 ? backend_find(arguments[0]) : NULL;
    FILE *requests = backend && getpgrp() == getpid() ? fdopen(WORKER_SOCKET, "r") : NULL;
    if (!requests) {
        fputs("crosslane: " WORKER_COMMAND " is for crosslane's own use\n", stderr);
        return 2;
    }
    const DriverOptions options = {
        .file = arguments[1],
        .scratch = arguments[2],
        .trace = g_strv_contains((const char *const *)arguments + 3, "trace"),
        .validate = g_strv_contains((const char *const *)arguments + 3, "validate"),
    };
    prctl(PR_SET_NAME, "crosslane");
    fcntl(WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
    start_guard(options.scratch);
    /* What a driver prints must be out before it crashes, and before the next case starts. */
    setvbuf(stdout, NULL, _IONBF, 0);

    Server server = {
        .target.backend = backend,
        .specs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)spec_free),
    };
    for (json_t *reply = load_driver(&server, &options); reply;
         reply = answer_next_request(&server, requests)) {
        message_send(WORKER_SOCKET, reply);
        json_decref(reply);
    }
    server_clear(&server);
    fclose(requests);
    return 0;
}
