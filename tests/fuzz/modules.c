/* modules FOLDER PATH...: writes a seed for the translator from the last case of each spec. */
#include "runner/kernel/setup.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/translator.h"

static void write_seed(const char *path, const Program *program)
{
    Header header = {.parameter_count = program->parameter_count};
    memcpy(header.local, program->local, sizeof header.local);
    for (size_t n = 0; n < program->parameter_count; n++) {
        header.parameters[n].kind = program->parameters[n].kind;
        header.parameters[n].native_layout = program->parameters[n].native_layout;
        header.parameters[n].offset = program->parameters[n].offset;
        header.parameters[n].size = program->parameters[n].size;
    }
    g_autoptr(GByteArray) seed = g_byte_array_new();
    g_byte_array_append(seed, (const uint8_t *)&header, sizeof header);
    g_byte_array_append(seed, g_bytes_get_data(program->code, NULL),
                        g_bytes_get_size(program->code));
    fuzz_save(path, seed->data, seed->len);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    g_autoptr(Suite) suite = suite_load((const char *const *)argv + 2);
    for (guint n = 0; n < suite->specs->len; n++) {
        const Spec *spec = suite->specs->pdata[n];
        const Case *test = spec->cases->pdata[spec->cases->len - 1];
        g_autoptr(Setup) setup = setup_new(test, fuzz_facts(LANGUAGE_SPIRV), true, NULL, NULL);
        if (!setup || setup->shaders->len == 0)
            continue;
        const Program *program = &setup_last_shader(setup)->program;
        g_autofree char *path = g_build_filename(argv[1], spec->name, NULL);
        if (program->parameter_count <= MOST_PARAMETERS)
            write_seed(path, program);
    }
    return suite->problems->len != 0;
}
