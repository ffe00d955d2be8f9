/* A pipeline's shader, compiled and specialised. */
#include <string.h>

#include "runner/load/amber/planner.h"
#include "runner/load/files.h"

/* Each word is one byte. */
static GBytes *decode_hexadecimal(const Snippet *text, GError **error)
{
    g_auto(Cursor) cursor = cursor_start(text->file, text->text, NULL);
    cursor.line = text->line;
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    while (cursor_more_lines(&cursor)) {
        const char *word = cursor_word(&cursor, "a byte");
        guint64 value = 0;
        if (!g_ascii_string_to_unsigned(word + (g_str_has_prefix(word, "0x") ? 2 : 0), 16, 0,
                                        UINT8_MAX, &value, NULL))
            cursor_fail(&cursor, SPEC_ERROR_VALUE,
                        "expected a byte in hexadecimal, and found \"%s\"", word);
        g_byte_array_append(bytes, &(uint8_t){value}, 1);
    }
    return cursor_finish(&cursor, error) ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes))
                                         : NULL;
}

/* Leaves the request's bytes NULL where its file holds them as they are. */
static bool read_source(Plan *plan, const ScriptShader *shader, ShaderRequest *request,
                        GError **error)
{
    Snippet text = {request->path, 1};
    if (shader->text) {
        text = *shader->text;
        request->lines_before = text.line - 1;
    } else if (shader->kind == SOURCE_HEXADECIMAL) {
        g_autoptr(GBytes) file = map_file(shader->file, request->path, plan->includes, error);
        text.text = file ? pool_own(plan->scope->pool, read_text_file(request->path, error)) : NULL;
    } else {
        return true;
    }
    if (text.text)
        request->bytes = shader->kind == SOURCE_HEXADECIMAL
                             ? decode_hexadecimal(&text, error)
                             : g_bytes_new(text.text, strlen(text.text));
    return request->bytes;
}

/* Of COMPILE_OPTIONS, which are clspv's. Returns the options that a driver takes too. */
static char *read_options(const Pipeline *pipeline, GArray *defines, Pool *pool)
{
    GString *options = g_string_new(NULL);
    for (const char *const *at = pipeline->options; at && *at; at++) {
        if (g_str_has_prefix(*at, "-cl-") && !g_str_has_prefix(*at, "-cl-native-math"))
            g_string_append_printf(options, "%s%s", options->len ? " " : "", *at);
        if (!g_str_has_prefix(*at, "-D"))
            continue;
        const char *text = (*at)[2] || !at[1] ? *at + 2 : *++at;
        const char *sign = strchr(text, '=');
        Define define = {pool_own(pool, g_strndup(text, strcspn(text, "="))), sign ? sign + 1 : "1",
                         *pipeline->name};
        g_array_append_val(defines, define);
    }
    return g_string_free(options, !options->len);
}

/* A constant that the module lacks is left out, as Vulkan ignores it. */
static bool specialize(OwnShader *shader, const Pipeline *pipeline, Pool *pool, GError **error)
{
    const GArray *given = pipeline->specializations;
    Program *program = &shader->kernel->program;
    Specialization *kept = pool_own(pool, g_new(Specialization, given->len + 1));
    program->specializations = kept;
    for (guint n = 0; n < given->len; n++) {
        Specialization next = g_array_index(given, Specialization, n);
        for (guint k = 0; k < shader->constants->len; k++) {
            const OwnConstant *own = &g_array_index(shader->constants, OwnConstant, k);
            if (own->id != next.id)
                continue;
            if (scalar_info[own->kind].size != next.size)
                return snippet_fail(pipeline->name, error, SPEC_ERROR_VALUE,
                                    "the constant with id %u is %s, and SPECIALIZE gives 32 bits",
                                    own->id, scalar_info[own->kind].name);
            kept[program->specialization_count++] = next;
            break;
        }
    }
    return true;
}

/* clspv lets the first three constants give the size of a group, unless the kernel does. */
static void choose_local_size(OwnShader *shader, const Pipeline *pipeline)
{
    if (shader->local[0])
        return;
    shader->local[0] = shader->local[1] = shader->local[2] = 1;
    for (guint n = 0; n < pipeline->specializations->len; n++) {
        Specialization constant = g_array_index(pipeline->specializations, Specialization, n);
        if (constant.id < 3)
            shader->local[constant.id] = MAX(constant.bits, 1);
    }
}

static OwnShader *compile(Plan *plan, const Pipeline *pipeline, const Snippet *entry,
                          GError **error)
{
    static const char *const extensions[] = {[SOURCE_GLSL] = ".comp",
                                             [SOURCE_ASSEMBLY] = ".spvasm",
                                             [SOURCE_HEXADECIMAL] = ".spv",
                                             [SOURCE_BINARY] = ".spv",
                                             [SOURCE_OPENCL_C] = ".cl"};
    Pool *pool = plan->scope->pool;
    const ScriptShader *source = pipeline->shader;
    g_autoptr(GArray) defines = g_array_new(false, false, sizeof(Define));
    const char *options = source->kind == SOURCE_OPENCL_C
                              ? pool_own(pool, read_options(pipeline, defines, pool))
                              : NULL;
    Snippet usual_entry = {pipeline->name->file, pipeline->name->line, "main"};
    ShaderRequest request = {
        .place = *source->name,
        .path = source->file ? pool_own(pool, path_beside(source->file)) : source->name->file,
        .defines = (const Define *)defines->data,
        .define_count = defines->len,
        .include_folders = (const char *[]){NULL},
        .entry = entry ? entry : &usual_entry,
        .extension = extensions[source->kind],
        .spirv_version = source->spirv_version,
        .passes = pipeline->passes,
    };
    if (!read_source(plan, source, &request, error))
        return NULL;
    g_autoptr(OwnShader) shader = own_shader_read(plan, &request, error);
    g_bytes_unref(request.bytes);
    if (!shader || !specialize(shader, pipeline, pool, error) ||
        !own_shader_reflect(shader, plan, error))
        return NULL;
    shader->kernel->program.options = options;
    choose_local_size(shader, pipeline);
    return g_steal_pointer(&shader);
}

const OwnShader *launch_compile(Planner *planner, const Action *action, GError **error)
{
    const Snippet *entry = action->entry ? action->entry : action->pipeline->entry;
    g_autofree char *key =
        g_strdup_printf("%p %s", (const void *)action->pipeline, entry ? entry->text : "");
    OwnShader *shader = g_hash_table_lookup(planner->shaders, key);
    if (!shader && (shader = compile(planner->plan, action->pipeline, entry, error)))
        g_hash_table_insert(planner->shaders, g_steal_pointer(&key), shader);
    return shader;
}
