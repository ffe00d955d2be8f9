/* crosslane reduce */
#include "runner/reduce/reduce.h"
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/load/loader.h"
#include "runner/load/yaml/product.h"
#include "runner/reduce/edits.h"
#include "runner/result/match.h"
#include "runner/workers/describe.h"

#include <unistd.h>

typedef struct {
    const FoundDevice *device;  /* the first on which the case fails */
    const FoundDevice *control; /* the first on which it passes, or NULL */
    Result *failure;
} Subject;

static void subject_clear(Subject *subject)
{
    result_unref(subject->failure);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

G_GNUC_PRINTF(2, 3) static bool refuse(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

static bool is_opencl_c(const json_t *step)
{
    return json_object_get(step, "opencl_c") ||
           g_str_has_suffix(record_text(step, "shader"), ".cl");
}

/* Two answers that differ make the first the one that fails. */
static void take_result(Subject *subject, const FoundDevice *device, Result *result)
{
    g_autoptr(GString) difference = g_string_new(NULL);
    if (!subject->control && result->status == STATUS_PASS)
        subject->control = device;
    if (subject->failure && status_is_failure(subject->failure->status))
        return;
    if (status_is_failure(result->status) || (result_has_answer(result) && !subject->failure)) {
        result_unref(subject->failure);
        subject->device = device;
        subject->failure = result_ref(result);
    } else if (result_has_answer(result) &&
               answers_match(subject->failure, result, difference) == MATCH_DIFFER) {
        subject->control = device;
        subject->failure->status = STATUS_FAIL;
        text_set(&subject->failure->message, SYMPTOM_WRONG_VALUES);
    }
}

static bool find_subject(Subject *subject, const json_t *draft, const char *name,
                         const DeviceSelection *devices, const WorkerOptions *options,
                         GError **error)
{
    g_autoptr(GString) seen = g_string_new(NULL);
    g_autoptr(Spec) spec = draft_load(draft, name, error);
    for (unsigned n = 0; spec && n < devices->devices->len; n++) {
        g_auto(Client) client = {devices->devices->pdata[n], *options};
        g_autoptr(Result) result = client_run(&client, spec->cases->pdata[0], error);
        if (!result)
            return false;
        g_string_append_printf(seen, "\n  %s: %s%s%s", result->device, status_names[result->status],
                               *result->message ? ": " : "", result->message);
        take_result(subject, client.device, result);
    }
    return spec && ((subject->failure && status_is_failure(subject->failure->status)) ||
                    refuse(error, "%s fails on no device, so there is nothing to reduce%s", name,
                           seen->str));
}

/* Buffers that devices are to agree on get the reference's answer, if it can run the kernels. */
static void prefer_reference(json_t *draft)
{
    const json_t *steps = json_object_get(draft, "steps");
    for (size_t n = 0; n <= json_array_size(steps); n++) {
        if (is_opencl_c(n ? json_array_get(steps, n - 1) : draft))
            return;
    }
    const char *name;
    json_t *buffer;
    json_object_foreach (json_object_get(draft, "buffers"), name, buffer) {
        json_t *compare = json_object_get(buffer, "compare");
        if (compare && !json_object_get(buffer, "reference")) {
            json_object_set(buffer, "reference", compare);
            json_object_del(buffer, "compare");
        }
    }
}

/* Keeps in each step only the kernel that the device runs. Returns whether any is OpenCL C. */
static bool keep_own_kernels(json_t *draft, const Backend *backend)
{
    bool takes_opencl_c = backend->language == LANGUAGE_OPENCL_C;
    bool has_opencl_c = false;
    const json_t *steps = json_object_get(draft, "steps");
    for (size_t n = 0; n <= json_array_size(steps); n++) {
        json_t *step = n ? json_array_get(steps, n - 1) : draft;
        json_object_del(step, takes_opencl_c ? "spirv" : "opencl_c");
        if (json_object_get(step, takes_opencl_c ? "opencl_c" : "spirv"))
            json_object_del(step, "kernel");
        has_opencl_c |= is_opencl_c(step);
    }
    return has_opencl_c;
}

/* A place in the device's list of matrix products would mean another product on the reference. */
static bool pin_product(json_t *draft, const FoundDevice *device, GError **error)
{
    if (!json_object_get(draft, "cooperative_matrix"))
        return true;
    g_autoptr(DeviceInfo) info = device_info_from_record(device->record);
    Facts facts = facts_guess(device->listing->driver->backend, info);
    g_autoptr(Spec) spec = draft_load(draft, "reduced", error);
    g_autoptr(Plan) plan =
        spec ? case_plan(spec->cases->pdata[0], &facts, false, NULL, error) : NULL;
    if (plan)
        json_object_set_new(draft, "cooperative_matrix", product_write(&plan->product));
    return plan;
}

/* An answer that follows the kernel lets most of it go. Failing that, the written one must hold. */
static json_t *choose_start(Predicate *predicate, const json_t *draft, const char *source,
                            GError **error)
{
    g_autoptr(json_t) following = draft_expecting(draft, source);
    if (predicate_confirm(predicate, following) == RULING_SAME)
        return g_steal_pointer(&following);
    Ruling ruling = predicate_confirm(predicate, draft);
    const Result *result = predicate_result(predicate);
    if (ruling == RULING_SAME)
        return json_deep_copy(draft);
    if (ruling == RULING_UNSOUND && result)
        refuse(error, "the case is not sound, so its failure is not the driver's: on %s, %s\n%s",
               result->device, result->message, result->detail);
    else
        refuse(error, "the case did not fail in the same way a second time");
    return NULL;
}

static void show_progress(G_GNUC_UNUSED void *context, const Reduction *reduction)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%u tried, %u statements left\033[K", reduction->tried,
                draft_count_statements(reduction->draft));
}

static void print_reduction(const Reduction *reduction, const Subject *subject, const Case *test,
                            unsigned statements, bool is_weaker)
{
    g_autofree char *symptom = symptom_of(subject->failure);
    json_object_set_new(reduction->draft, "about",
                        json_sprintf("Reduced from %s. On %s: %s.", test->name,
                                     subject->device->record->id, symptom));
    g_autofree char *text = draft_write(reduction->draft);
    if (is_weaker)
        printf("# Judged against %s, not the reference. That is weaker: the kernel may be "
               "undefined.\n",
               subject->control->record->id);
    fputs(text, stdout);
    fprintf(stderr, "%s%u statements of %u are left, after %u attempts%s\n",
            isatty(STDERR_FILENO) ? "\r\033[K" : "", draft_count_statements(reduction->draft),
            statements, reduction->tried, reduction->is_complete ? "" : "; it was stopped early");
}

static bool reduce_case(const Case *test, const DeviceSelection *devices, const Options *options,
                        GError **error)
{
    WorkerOptions workers = options_for_workers(options);
    g_auto(Subject) subject = {0};
    g_autoptr(json_t) draft = draft_of_case(test, error);
    if (!draft)
        return false;
    prefer_reference(draft);
    if (!find_subject(&subject, draft, test->name, devices, &workers, error) ||
        !pin_product(draft, subject.device, error))
        return false;
    bool has_opencl_c = keep_own_kernels(draft, subject.device->listing->driver->backend);
    g_autoptr(GPtrArray) sources = draft_sources(draft);
    if (!sources->len)
        return refuse(error,
                      "%s has no GLSL or OpenCL C; for SPIR-V see \"A binary module\" in "
                      "docs/finding-faults.md",
                      test->name);
    if (has_opencl_c && !subject.control)
        return refuse(
            error,
            "the reference cannot judge OpenCL C, so choose also a device on which %s passes",
            test->name);
    /* They speak of the device, and the reference may not meet them. */
    g_autoptr(json_t) requires = json_incref(json_object_get(draft, "requires"));
    if (!has_opencl_c)
        json_object_del(draft, "requires");
    g_autoptr(Predicate) predicate = predicate_new(
        subject.device, has_opencl_c ? subject.control : NULL, &workers, subject.failure, error);
    Reduction reduction = {
        predicate ? choose_start(predicate, draft, has_opencl_c ? "compare" : "reference", error)
                  : NULL};
    if (!reduction.draft)
        return false;
    reduce(&reduction, predicate, options->seconds, show_progress, NULL);
    if (requires)
        json_object_set(reduction.draft, "requires", requires);
    print_reduction(&reduction, &subject, test, draft_count_statements(draft), has_opencl_c);
    json_decref(reduction.draft);
    return true;
}

ExitStatus command_reduce(const Options *options, GError **error)
{
    g_autoptr(CaseSelection) cases = cases_select_named(options);
    ExitStatus status = problems_print(cases->problems);
    if (status != EXIT_AS_EXPECTED)
        return status;
    if (!case_selection_is_single(cases, "a reduction", error))
        return EXIT_ERROR;
    g_autoptr(DeviceSelection) devices = devices_select(options, error);
    if (!devices)
        return EXIT_ERROR;
    status = problems_print(devices->problems);
    if (devices->devices->len == 0)
        return status;
    return reduce_case(cases->cases->pdata[0], devices, options, error) ? EXIT_AS_EXPECTED
                                                                        : EXIT_ERROR;
}
