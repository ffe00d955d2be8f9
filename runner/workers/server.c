#include "runner/workers/server.h"

#include "runner/export/export.h"
#include "shaders/glsl/cache.h"

struct Server {
    Target target;
    GPtrArray *infos;
    GHashTable *specs; /* by name and path */
};

Server *server_new(const Backend *backend, bool takes_shortcuts)
{
    if (!takes_shortcuts)
        glsl_cache_disable();
    Server *server = g_new(Server, 1);
    *server = (Server){
        .target = {backend, .kernels = takes_shortcuts ? kernel_cache_new(backend) : NULL},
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

json_t *server_load(Server *server, const DriverOptions *options)
{
    g_autoptr(GError) error = NULL;
    server->infos = server->target.backend->load(options, &error);
    if (!server->infos)
        return json_pack("{so sb}", "error", json_text(error->message), "missing",
                         g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_MISSING));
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
    if (outcome->subgroup_size)
        json_object_set_new(result, "subgroup_size", json_integer(outcome->subgroup_size));
    record_set_text(result, "glsl", outcome->glsl);
    record_set_text(result, "driver_source", outcome->driver_source);
    json_object_set(result, "pictures", outcome->pictures);
    json_object_set(result, "values", outcome->values);
    json_object_set(result, "depends", outcome->depends);
    if (outcome->whole_file)
        json_object_set_new(result, WHOLE_FILE_FIELD, json_true());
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

json_t *server_answer(Server *server, const json_t *request)
{
    for (size_t n = 0; n < G_N_ELEMENTS(handlers); n++) {
        if (g_str_equal(handlers[n].name, record_text(request, "do")))
            return handlers[n].handle(server, request);
    }
    return NULL;
}
