#include "shaders/common/stage.h"
#include "shaders/spirv/assembly.h"
#include "shaders/translate/translator.h"

void *translator_allocate(Translator *translator, size_t size)
{
    void *memory = g_malloc0(MAX(size, 1));
    g_ptr_array_add(translator->allocations, memory);
    return memory;
}

const char *translator_format(Translator *translator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(translator->allocations, text);
    return text;
}

const char *translator_join(Translator *translator, const char *list, const char *separator,
                            const char *item)
{
    return list ? translator_format(translator, "%s%s%s", list, separator, item) : item;
}

void translator_refuse(Translator *translator, const char *format, ...)
{
    if (translator->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    translator->error =
        g_error_new_valist(SHADER_ERROR, SHADER_ERROR_UNSUPPORTED, format, arguments);
    va_end(arguments);
}

void translator_refuse_instruction(Translator *translator, const Instruction *instruction)
{
    g_autofree char *assembly = module_describe(translator->module, instruction);
    translator_refuse(translator, "no translation to OpenCL C for %s", assembly);
}

static Translator *translator_new(const Program *program, const Dialect *dialect,
                                  const char *suffix)
{
    const Module *module = program->module;
    Translator *translator = g_new(Translator, 1);
    *translator = (Translator){
        .program = program,
        .dialect = dialect,
        .abilities = dialect_abilities(dialect),
        .suffix = suffix,
        .module = module,
        .declared =
            declarations_read(module, program->specializations, program->specialization_count),
        .ids = g_new0(IdState, module->bound),
        .allocations = g_ptr_array_new_with_free_func(g_free),
        .structs = g_hash_table_new(g_str_hash, g_str_equal),
        .originals = g_hash_table_new(NULL, NULL),
        .tags = g_hash_table_new(g_str_hash, g_str_equal),
        .file_names = g_hash_table_new(g_str_hash, g_str_equal),
        .local_names = g_hash_table_new(g_str_hash, g_str_equal),
        /* Vulkan never requires contraction, and `precise` forbids it. */
        .pragmas = g_string_new("#pragma OPENCL FP_CONTRACT OFF\n"),
        .definitions = g_string_new(NULL),
        .declarations = g_string_new(NULL),
        .body = g_string_new(NULL),
        .pending = g_array_new(false, false, sizeof(uint32_t)),
    };
    return translator;
}

static void translator_free(Translator *translator)
{
    declarations_free(translator->declared);
    g_free(translator->ids);
    g_ptr_array_unref(translator->allocations);
    g_clear_error(&translator->error);
    g_hash_table_unref(translator->structs);
    g_hash_table_unref(translator->originals);
    g_hash_table_unref(translator->tags);
    g_hash_table_unref(translator->file_names);
    g_hash_table_unref(translator->local_names);
    g_string_free(translator->pragmas, true);
    g_string_free(translator->definitions, true);
    g_string_free(translator->declarations, true);
    g_string_free(translator->body, true);
    g_array_unref(translator->pending);
    g_free(translator);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Translator, translator_free)

static Translation *assemble(Translator *translator, const char *functions)
{
    GString *source = g_string_new(translator->pragmas->str);
    emit_support(translator, functions, source);
    g_string_append(source, translator->definitions->str);
    g_string_append(source, functions);

    Translation *translation = g_new0(Translation, 1);
    translation->source = g_string_free(source, false);
    translation->entry = g_strdup(translator->ids[translator->module->entry].routine->name);
    translation->options = dialect_options(translator->dialect);
    if (translator->uses_lanes && translator->abilities & HAS_PTX_SUBGROUPS)
        translation->note = "subgroups through inline PTX";
    translation->measured = g_array_new(false, false, sizeof(unsigned));
    for (unsigned i = 0; i < translator->program->parameter_count; i++) {
        if (global_size_of(translator, &translator->globals[i])->used)
            g_array_append_val(translation->measured, i);
    }
    return translation;
}

Translation *translate(const Program *program, const Dialect *dialect, const char *suffix,
                       GError **error)
{
    IN_STAGE(STAGE_TRANSLATOR);
    g_autoptr(Translator) translator = translator_new(program, dialect, suffix);
    g_autoptr(GString) functions = g_string_new(NULL);
    read_preamble(translator);
    if (!translator->error)
        globals_collect(translator);
    if (!translator->error)
        emit_functions(translator, functions);
    g_autoptr(Translation) translation =
        translator->error ? NULL : assemble(translator, functions->str);
    if (!translator->error)
        return g_steal_pointer(&translation);
    g_propagate_error(error, g_steal_pointer(&translator->error));
    return NULL;
}

void translation_free(Translation *translation)
{
    if (!translation)
        return;
    g_free(translation->source);
    g_free(translation->entry);
    g_array_unref(translation->measured);
    g_free(translation);
}
