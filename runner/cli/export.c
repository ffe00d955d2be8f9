/* crosslane export */
#include "runner/export/export.h"
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/load/yaml/draft.h"
#include "runner/workers/client.h"

typedef struct {
    const FoundDevice *device;
    const Case *test;
    WorkerOptions workers;
} Subject;

/* Asks a fresh worker, so that no request suffers from the one before. Takes `request`. */
static Answer *ask(const Subject *subject, json_t *request, GError **error)
{
    g_auto(Client) client = {subject->device, subject->workers};
    return client_ask(&client, subject->test, request, error);
}

static char *write_report(const Subject *subject, const Result *result)
{
    const DeviceRecord *device = subject->device->record;
    const char *cause = result->message;
    return g_strdup_printf("A reproducer for %s, written by crosslane " CROSSLANE_VERSION
                           ".\n%s\n\n"
                           "Device: %s (%s)\nDriver: %s\nResult: %s%s%s\n%s",
                           subject->test->name, subject->test->about ? subject->test->about : "",
                           device->name, subject->device->record->id, device->details,
                           status_names[result->status], *cause ? ": " : "", cause, result->detail);
}

static ExitStatus export_subject(const Subject *subject, const Options *options, GError **error)
{
    g_autoptr(Answer) run = ask(subject, json_pack("{ss}", "do", "run"), error);
    if (!run)
        return EXIT_ERROR;
    g_autoptr(Result) result = answer_result(run);
    Status status = result->status;
    if (status == STATUS_SKIP || status == STATUS_ERROR) {
        ExitStatus effect = status == STATUS_SKIP ? EXIT_UNTESTED : EXIT_ERROR;
        problem_report(effect, NULL, "%s on %s: %s", subject->test->name,
                       subject->device->record->id, result->message);
        return effect;
    }
    g_autofree char *report = write_report(subject, result);
    g_autoptr(Answer) exported =
        ask(subject,
            json_pack("{ss ss so sb}", "do", "export", "format", options->format, "report",
                      json_text(report), "dry", !run->reply),
            error);
    if (exported && answer_trouble(exported))
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "%s as %s: %s",
                    subject->test->name, options->format, answer_trouble(exported));
    if (!exported || answer_trouble(exported))
        return EXIT_ERROR;
    fputs(record_text(exported->reply, "text"), stdout);
    return EXIT_AS_EXPECTED;
}

/* It needs no device. */
static ExitStatus export_spec(const Case *test, GError **error)
{
    g_autoptr(json_t) draft = draft_of_case(test, error);
    if (!draft)
        return EXIT_ERROR;
    g_autofree char *text = draft_write(draft);
    fputs(text, stdout);
    return EXIT_AS_EXPECTED;
}

ExitStatus command_export(const Options *given, GError **error)
{
    Options options = *given;
    options.format = given->format ? given->format : (char *)export_formats[0];
    bool is_spec = g_str_equal(options.format, "spec");
    if (!is_spec && !g_strv_contains(export_formats, options.format)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--format takes c, amber, piglit or spec");
        return EXIT_ERROR;
    }
    g_autoptr(CaseSelection) cases = cases_select_named(&options);
    ExitStatus status = problems_print(cases->problems);
    if (status != EXIT_AS_EXPECTED)
        return status;
    if (!case_selection_is_single(cases, "a reproducer", error))
        return EXIT_ERROR;
    if (is_spec)
        return export_spec(cases->cases->pdata[0], error);
    char *only_backend[] = {(char *)export_backend(options.format), NULL};
    if (!*options.backends)
        options.backends = only_backend;
    g_autoptr(DeviceSelection) devices = devices_select(&options, error);
    if (!devices)
        return EXIT_ERROR;
    status = problems_print(devices->problems);
    if (devices->devices->len == 0)
        return status;
    if (!device_selection_is_single(devices, "a reproducer", error))
        return EXIT_ERROR;
    Subject subject = {devices->devices->pdata[0], cases->cases->pdata[0],
                       options_for_workers(&options)};
    return export_subject(&subject, &options, error);
}
