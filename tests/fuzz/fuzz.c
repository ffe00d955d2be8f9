#include "tests/fuzz/fuzz.h"

#include <stdio.h>

#include "runner/kernel/glsl.h"
#include "runner/kernel/setup.h"
#include "runner/load/loader.h"

const char *fuzz_save(const char *name, const uint8_t *data, size_t size)
{
    FILE *file = fopen(name, "we");
    g_assert_nonnull(file);
    g_assert_cmpuint(fwrite(data, 1, size, file), ==, size);
    g_assert_cmpint(fclose(file), ==, 0);
    return name;
}

void fuzz_check_refusal(const GError *error)
{
    g_assert_nonnull(error);
    if (!strstr(error->message, ": ") || g_str_has_prefix(error->message, "(null)") ||
        strstr(error->message, ":0: ") == strchr(error->message, ':'))
        g_error("a refusal without its place: %s", error->message);
}

const Facts *fuzz_facts(Language language)
{
    static const Backend apis[LANGUAGE_COUNT] = {
        {"vulkan", .language = LANGUAGE_SPIRV, .usual = {65535, 103, true}},
        {"opencl", .language = LANGUAGE_OPENCL_C, .opencl_types = true, .usual = {UINT32_MAX, 300}},
    };
    static DeviceInfo devices[LANGUAGE_COUNT];
    static Facts facts[LANGUAGE_COUNT];
    devices[language] = made_up_device(&apis[language], 32, false);
    facts[language] = facts_guess(&apis[language], &devices[language]);
    return &facts[language];
}

static bool write_kernels(const Plan *plan, GError **error)
{
    for (guint n = 0; n < plan->steps->len; n++) {
        const Step *step = &g_array_index(plan->steps, Step, n);
        g_autoptr(Source) source = step->glsl ? glsl_write(plan, step, error) : NULL;
        if (step->glsl && !source)
            return false;
    }
    return true;
}

static void plan_case(const Case *test, Language language)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Plan) plan = case_plan(test, fuzz_facts(language), true, NULL, &error);
    if ((!plan || !write_kernels(plan, &error)) &&
        !g_error_matches(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED))
        fuzz_check_refusal(error);
}

void fuzz_cases(const char *path, Language language)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Spec) spec = spec_load(path, "input", &error);
    if (!spec) {
        fuzz_check_refusal(error);
        return;
    }
    plan_case(spec->cases->pdata[0], language);
    if (spec->cases->len > 1)
        plan_case(spec->cases->pdata[spec->cases->len - 1], language);
}
