#include "runner/workers/server.h"

#include "runner/blame/blame.h"
#include "runner/export/export.h"
#include "runner/workers/describe.h"
#include "runner/workers/libraries.h"
#include "runner/workers/skeleton_request.h"
#include "shaders/glsl/cache.h"

/* A run may be handed new specs without end, and a worker seldom meets an old one again. */
#define MOST_SPECS_KEPT 256

struct Server {
    Target target;
    Overrides overrides;
    OpenclBuild opencl;
    GPtrArray *infos;
    GHashTable *specs; /* by name, digest and path */
};

Server *server_new(const Backend *backend, bool takes_shortcuts, Overrides overrides)
{
    if (!takes_shortcuts)
        glsl_cache_disable();
    Server *server = g_new(Server, 1);
    *server = (Server){
        .target = {backend,
                   .kernels = backend && takes_shortcuts ? kernel_cache_new(backend) : NULL},
        .overrides = overrides,
        .specs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)spec_free),
    };
    return server;
}

void server_free(Server *server)
{
    const Backend *backend = server->target.backend;
    kernel_cache_free(server->target.kernels);
    if (server->target.device)
        backend->close(server->target.device);
    if (server->infos) {
        backend->unload();
        g_ptr_array_unref(server->infos);
    }
    g_hash_table_unref(server->specs);
    g_free(server);
}

static json_t *error_reply(const char *message)
{
    return json_pack("{so}", "error", json_text(message));
}

json_t *server_load(Server *server, const DriverOptions *options, bool identify)
{
    server->opencl = options->opencl;
    if (!server->target.backend)
        return json_object();
    unsigned libraries = libraries_count();
    g_autoptr(GError) error = NULL;
    server->infos = server->target.backend->load(options, &error);
    if (!server->infos)
        return json_pack("{so sb}", "error", json_text(error->message), "missing",
                         g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_MISSING));
    json_t *devices = json_array();
    for (unsigned n = 0; n < server->infos->len; n++) {
        g_autoptr(DeviceRecord) device = device_record_from_info(server->infos->pdata[n]);
        if (identify)
            libraries_describe(libraries, options->file, device);
        json_array_append_new(devices, device_record_write(device));
    }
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
    g_autofree char *key = g_strjoin(" ", name, record_text(reference, "digest"), path, NULL);
    Spec *spec = g_hash_table_lookup(server->specs, key);
    if (!spec) {
        const char *text = json_string_value(json_object_get(reference, "text"));
        spec = text ? spec_load_text(path, name, text, error) : spec_load(path, name, error);
        if (!spec)
            return NULL;
        spec->overrides = server->overrides;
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

static json_t *result_reply(const Result *result)
{
    return json_pack("{so}", "result", result_write(result));
}

static char *read_folder(const json_t *request, const char *key)
{
    const char *escaped = record_text(request, key);
    return *escaped ? g_strcompress(escaped) : NULL;
}

static json_t *run_case(Server *server, const Case *test, const json_t *request)
{
    g_autofree char *folder = read_folder(request, "values");
    g_autofree char *dump = read_folder(request, "dump");
    Target target = server->target;
    target.dump = dump;
    target.values_folder = folder;
    g_autoptr(Outcome) outcome = case_run(test, &target);
    g_autoptr(Result) result = result_from_outcome(outcome, test->spec->path);
    return json_pack("{so sb}", "result", result_write(result), "lost", outcome->device_lost);
}

static json_t *check_case(Server *server G_GNUC_UNUSED, const Case *test,
                          const json_t *request G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result = case_check(test, notes, &error)
                                   ? result_new(NULL, NULL, STATUS_PASS, NULL)
                                   : result_new(NULL, NULL, STATUS_ERROR, error->message);
    for (unsigned n = 0; n < notes->len; n++)
        texts_append(&result->notes, notes->pdata[n]);
    return result_reply(result);
}

static json_t *blame_case(Server *server, const Case *test, const json_t *request)
{
    g_autoptr(DeviceRecord) device = device_record_read(json_object_get(request, "device"));
    const Backend *backend = backend_find(device->backend);
    if (!backend)
        return error_reply("this build lacks the device's backend");
    g_autoptr(DeviceInfo) info = device_info_from_record(device);
    g_autoptr(Result) failure = result_read(json_object_get(request, "result"));
    failure->values_folder = read_folder(request, "values");
    g_autoptr(Outcome) outcome = outcome_new();
    case_blame(test, backend, info, failure, outcome);
    g_autoptr(Result) result = result_from_outcome(outcome, test->spec->path);
    blame_allow_for_build(result, backend, server->opencl);
    return result_reply(result);
}

static json_t *text_reply(const char *text, const GError *error)
{
    return text ? json_pack("{so}", "text", json_text(text)) : error_reply(error->message);
}

static json_t *show_case(Server *server G_GNUC_UNUSED, const Case *test,
                         const json_t *request G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = case_show(test, &error);
    return text_reply(text, error);
}

static json_t *export_case(Server *server, const Case *test, const json_t *request)
{
    ExportOptions options = {record_text(request, "format"), record_text(request, "report"),
                             json_is_true(json_object_get(request, "dry"))};
    g_autoptr(GError) error = NULL;
    g_autofree char *text = case_export(test, &server->target, &options, &error);
    return text_reply(text, error);
}

static json_t *write_skeleton(const json_t *request)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = skeleton_answer(request, &error);
    return text_reply(text, error);
}

static const struct {
    const char *name;
    json_t *(*handle)(Server *server, const Case *test, const json_t *request);
} case_handlers[] = {
    {"run", run_case},   {"check", check_case},   {"blame", blame_case},
    {"show", show_case}, {"export", export_case},
};

json_t *server_answer(Server *server, const json_t *request)
{
    if (g_hash_table_size(server->specs) > MOST_SPECS_KEPT)
        g_hash_table_remove_all(server->specs);
    const char *action = record_text(request, "do");
    if (g_str_equal(action, "open"))
        return open_device(server, request);
    if (g_str_equal(action, "prebuild"))
        return prebuild_cases(server, request);
    if (g_str_equal(action, "new"))
        return write_skeleton(request);
    for (size_t n = 0; n < G_N_ELEMENTS(case_handlers); n++) {
        if (!g_str_equal(case_handlers[n].name, action))
            continue;
        g_autoptr(GError) error = NULL;
        const Case *test = find_case(server, json_object_get(request, "case"), &error);
        return test ? case_handlers[n].handle(server, test, request) : error_reply(error->message);
    }
    return NULL;
}
