/* A module that passes the checks of a spec's `spirv`, translated to OpenCL C. */
#include "tests/fuzz/translator.h"

#include <stdio.h>

#include "runner/kernel/binding.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/requirements.h"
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

static bool is_accepted(const Program *program)
{
    if (!program->module || !program->module->entry_point)
        return false;
    g_autoptr(Declarations) declarations = declarations_read(program->module, NULL, 0);
    g_autofree char *unsupported = requirements_read(declarations).unsupported;
    g_autoptr(Interface) interface = interface_reflect(declarations);
    return !unsupported && binding_check(interface, program, (SourceLine){0}, NULL);
}

static void translate_program(const Program *program, const Dialect *dialect)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Translation) translation = translate(program, dialect, "_1", &error);
    reached_count++;
    if (!translation) {
        g_assert_error(error, SHADER_ERROR, SHADER_ERROR_UNSUPPORTED);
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
        parameters[n] = (Parameter){header.parameters[n].kind,
                                    names[n % G_N_ELEMENTS(names)],
                                    .binding = n,
                                    .native_layout = header.parameters[n].native_layout,
                                    .offset = header.parameters[n].offset,
                                    .size = header.parameters[n].size,
                                    .native_size = header.parameters[n].size};
    }
    g_autoptr(GBytes) code = g_bytes_new(data + sizeof header, size - sizeof header);
    g_autoptr(Module) module = module_read(code, &(FeatureSet){0}, NULL);
    Program program = {
        .module = module,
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
