/* A module that passes the checks of a spec's `spirv`, translated to OpenCL C. */
#include "tests/fuzz/translator.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>

#include "runner/kernel/interface.h"
#include "runner/kernel/needs.h"
#include "shaders/translate/translate.h"
#include "tests/fuzz/fuzz.h"

static const Dialect *const dialects[] = {
    &dialect_complete,
    &(const Dialect){.c_version = 102},
    &(const Dialect){.c_version = 300, .ptx = true},
    &(const Dialect){(const char *const[]){"cl_khr_subgroups", "cl_khr_fp64", NULL}, 200},
    &(const Dialect){(const char *const[]){"cl_intel_subgroups", "cl_khr_fp16", NULL}, 102},
};

static unsigned input_count, reached_count, translated_count;

__attribute__((destructor)) static void print_counts(void)
{
    fprintf(stderr, "stat::reached_translator: %u of %u, %u translated\n", reached_count,
            input_count, translated_count);
}

static bool is_valid(const uint32_t *words, size_t count)
{
    spv_target_env environment = words[1] == 0x10000   ? SPV_ENV_VULKAN_1_0
                                 : words[1] == 0x10300 ? SPV_ENV_VULKAN_1_1
                                                       : SPV_ENV_VULKAN_1_2;
    spv_context context = spvContextCreate(environment);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spv_result_t result =
        spvValidateWithOptions(context, options, &(spv_const_binary_t){words, count}, NULL);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return result == SPV_SUCCESS;
}

static bool is_accepted(const Program *program)
{
    size_t size;
    const uint32_t *words = g_bytes_get_data(program->code, &size);
    if (!is_valid(words, size / sizeof *words))
        return false;
    g_autoptr(Module) module = module_new(words, size / sizeof *words);
    g_autofree char *foreign = needs_derive(module, program).foreign;
    if (foreign || !interface_check(module, program, &(Node){.file = "input"}, NULL))
        return false;
    interface_find_access(module, (Access[MOST_PARAMETERS]){0});
    return true;
}

static void translate_program(const Program *program, const Dialect *dialect)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Translation) translation = translate(program, dialect, "_1", &error);
    reached_count++;
    if (!translation) {
        g_assert_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED);
        return;
    }
    translated_count++;
    g_assert_true(g_utf8_validate(translation->source, -1, NULL));
    g_assert_null(strstr(translation->source, "(null)"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Header header;
    input_count++;
    if (size < sizeof header + 5 * sizeof(uint32_t))
        return 0;
    memcpy(&header, data, sizeof header);
    Parameter parameters[MOST_PARAMETERS];
    for (unsigned n = 0; n < MOST_PARAMETERS; n++) {
        static const char *const names[] = {"data", "kernel", "int3", "_1"};
        parameters[n] = (Parameter){header.parameters[n].kind, names[n % G_N_ELEMENTS(names)],
                                    header.parameters[n].native_layout, header.parameters[n].offset,
                                    header.parameters[n].size};
    }
    g_autoptr(GBytes) code = g_bytes_new(data + sizeof header, size - sizeof header);
    Program program = {
        .code = code,
        .local = {header.local[0], header.local[1], header.local[2]},
        .subgroup_size = header.choices >> 8 & 16,
        .has_offset = header.choices >> 8 & 1,
        .parameters = parameters,
        .parameter_count = MIN(header.parameter_count, MOST_PARAMETERS),
    };
    if (is_accepted(&program))
        translate_program(&program, dialects[(header.choices & 0xff) % G_N_ELEMENTS(dialects)]);
    return 0;
}
