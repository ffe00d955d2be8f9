/* VkScript: sections, and one pipeline whose buffers are known by their bindings. */
#include <string.h>

#include "runner/load/amber/requirements.h"
#include "shaders/spirv/module.h"

typedef struct {
    Script *script;
    Cursor *cursor;
    Pipeline *pipeline;
    const Snippet *entry;
    Tolerance tolerance;
    uint32_t spirv_version; /* that [require] implies, or 0 */
} Reader;

/* Its index, or -1 after an error. */
static int read_binding(const Reader *reader, bool is_uniform, bool may_add)
{
    Cursor *cursor = reader->cursor;
    GPtrArray *buffers = reader->script->buffers;
    ScriptBinding binding = {{cursor->file, cursor->line}, .is_uniform = is_uniform};
    binding.binding = cursor_count(cursor, "a binding");
    if (cursor_accept(cursor, ":")) {
        binding.set = binding.binding;
        binding.binding = cursor_count(cursor, "a binding");
    }
    const GArray *bindings = reader->pipeline->bindings;
    for (guint n = 0; n < bindings->len && !cursor->error; n++) {
        const ScriptBinding *known = &g_array_index(bindings, ScriptBinding, n);
        if (known->set == binding.set && known->binding == binding.binding)
            return known->buffer;
    }
    if (!may_add)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "no buffer above this line has the binding %u:%u",
                    binding.set, binding.binding);
    char *text =
        g_strdup_printf("%s_%u_%u", is_uniform ? "ubo" : "ssbo", binding.set, binding.binding);
    Snippet name = {cursor->file, cursor->line, pool_own(cursor->pool, text)};
    binding.buffer = (int)buffers->len;
    named_add(cursor, buffers, pool_own(cursor->pool, g_memdup2(&name, sizeof name)),
              sizeof(ScriptBuffer));
    pipeline_bind(reader->pipeline, cursor, &binding);
    return cursor->error ? -1 : binding.buffer;
}

static Format read_format(Cursor *cursor, bool is_std140, bool is_array)
{
    DataType type = data_type_read_glsl(cursor);
    type.is_array = is_array;
    return format_new(cursor, &type, is_std140);
}

/* The values, which end the line. */
static void finish_action(const Reader *reader, Action *action)
{
    Cursor *cursor = reader->cursor;
    const Type *type = action->format.plain;
    uint32_t rows = type->kind == TYPE_MATRIX ? type->element->length : type->length;
    action->values = numbers_read(cursor, &action->format, UNTIL_END_OF_LINE);
    if (action->values.count % rows)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "%s needs a multiple of %u values", type->name, rows);
    if (action->offset % scalar_info[type->scalar].size)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "the offset of %s must be a multiple of %u",
                    type->name, scalar_info[type->scalar].size);
    if (cursor->error)
        return;
    ScriptBuffer *buffer =
        action->kind == ACTION_PUSH ? NULL : reader->script->buffers->pdata[action->buffer];
    if (buffer && !buffer->format.slots)
        buffer->format = action->format;
    script_add_action(reader->script, cursor, action);
}

/* A buffer of -1 stands for the push constants. */
static void read_write(const Reader *reader, int buffer, bool is_std140, bool is_array)
{
    Cursor *cursor = reader->cursor;
    Action action = {
        buffer < 0 ? ACTION_PUSH : ACTION_WRITE, {cursor->file, cursor->line}, .buffer = buffer};
    action.format = read_format(cursor, is_std140, is_array);
    action.offset = cursor_count(cursor, "an offset");
    finish_action(reader, &action);
}

static void refuse_layout(Cursor *cursor)
{
    if (cursor_accept(cursor, "layout"))
        cursor_skip(cursor, "vkrunner's layout commands");
}

static void read_buffer(const Reader *reader, bool is_uniform)
{
    Cursor *cursor = reader->cursor;
    refuse_layout(cursor);
    int index = read_binding(reader, is_uniform, true);
    if (index < 0)
        return;
    if (cursor_accept(cursor, "subdata")) {
        read_write(reader, index, is_uniform, is_uniform);
        return;
    }
    ScriptBuffer *buffer = reader->script->buffers->pdata[index];
    uint32_t count = cursor_count(cursor, "a size or subdata");
    buffer->count = MAX(buffer->count, count);
}

static void read_ssbo(Reader *reader)
{
    read_buffer(reader, false);
}

static void read_ubo(Reader *reader)
{
    read_buffer(reader, true);
}

static void read_push(Reader *reader)
{
    refuse_layout(reader->cursor);
    read_write(reader, -1, false, false);
}

static void read_uniform(Reader *reader)
{
    bool is_buffer = cursor_accept(reader->cursor, "ubo");
    read_write(reader, is_buffer ? read_binding(reader, true, true) : -1, is_buffer, false);
}

static void read_probe(Reader *reader)
{
    static const char *const relations[] = {"==", "!=", "<", "<=", ">", ">=", "~=", NULL};
    Cursor *cursor = reader->cursor;
    Action action = {ACTION_PROBE, {cursor->file, cursor->line}, .tolerance = reader->tolerance};
    if (cursor_accept(cursor, "rgb") || cursor_accept(cursor, "rgba") ||
        cursor_accept(cursor, "rect") || cursor_accept(cursor, "all"))
        cursor_skip(cursor, "graphics (a probe of pixels)");
    cursor_expect(cursor, "ssbo");
    action.format = read_format(cursor, false, false);
    action.buffer = read_binding(reader, false, false);
    action.offset = cursor_count(cursor, "an offset");
    action.relation = cursor_choose(cursor, "comparison", relations);
    finish_action(reader, &action);
}

static void read_compute(Reader *reader)
{
    Cursor *cursor = reader->cursor;
    if (cursor_accept(cursor, "entrypoint")) {
        reader->entry = cursor_name(cursor, "an entry point");
        return;
    }
    Action action = {ACTION_LAUNCH, {cursor->file, cursor->line}, reader->pipeline, reader->entry};
    groups_read(cursor, action.groups);
    script_add_action(reader->script, cursor, &action);
}

static void read_tolerance(Reader *reader)
{
    reader->tolerance = tolerances_read(reader->cursor);
}

static void read_command(Reader *reader)
{
    static const char *const names[] = {"compute", "ssbo",      "ubo",      "uniform", "push",
                                        "probe",   "tolerance", "clear",    "draw",    "relative",
                                        "patch",   "vertex",    "fragment", NULL};
    static void (*const readers[])(Reader *) = {
        read_compute, read_ssbo, read_ubo, read_uniform, read_push, read_probe, read_tolerance};
    unsigned index = cursor_choose(reader->cursor, "command", names);
    if (index < G_N_ELEMENTS(readers))
        readers[index](reader);
    else
        cursor_skip(reader->cursor, "graphics (%s)", names[index]);
}

static void read_requirement(Reader *reader)
{
    static const char *const settings[] = {"framebuffer",   "depthstencil", "fbsize",
                                           "fence_timeout", "vulkan",       NULL};
    Cursor *cursor = reader->cursor;
    const char *name = cursor_word(cursor, "a requirement");
    if (g_str_equal(name, "VK_KHR_spirv_1_4"))
        reader->spirv_version = SPIRV_VERSION(4);
    if (g_strv_contains(settings, name))
        cursor->at += strcspn(cursor->at, "\n");
    else if (requirement_is_feature(name))
        requirement_add_feature(reader->script, cursor, name);
    else
        requirement_add_extension(reader->script, cursor, name);
}

/* The start of the next line that is a section's title, or NULL. */
static const char *find_title(const char *text)
{
    for (; (text = strchr(text, '\n')) && (text[1] != '[' || text[2] == '['); text++)
        continue;
    return text ? text + 1 : NULL;
}

static const Snippet *read_text(Cursor *cursor)
{
    const char *end = find_title(cursor->at);
    if (*cursor->at)
        cursor_take_text(cursor, cursor->at + 1);
    return cursor_take_text(cursor, end ? end : cursor->at + strlen(cursor->at));
}

static void read_lines(Reader *reader, void (*read_line)(Reader *))
{
    while (cursor_more_lines(reader->cursor) && *reader->cursor->at != '[') {
        read_line(reader);
        cursor_end_line(reader->cursor);
    }
}

static void read_shader(const Reader *reader, const Snippet *title, SourceKind kind)
{
    if (reader->pipeline->shader)
        cursor_skip(reader->cursor, "linking several compute shaders");
    ScriptShader *shader =
        named_add(reader->cursor, reader->script->shaders, title, sizeof *shader);
    shader->kind = kind;
    shader->text = read_text(reader->cursor);
    reader->pipeline->shader = shader;
}

static void read_section(Reader *reader)
{
    static const char *const shaders[] = {"[compute shader]", "[compute shader spirv]",
                                          "[compute shader spirv hex]"};
    Cursor *cursor = reader->cursor;
    size_t length = strcspn(cursor->at, "]\n");
    const Snippet *title =
        cursor_take_text(cursor, cursor->at + length + (cursor->at[length] == ']'));
    cursor_end_line(cursor);
    for (SourceKind kind = 0; kind < G_N_ELEMENTS(shaders); kind++) {
        if (g_str_equal(title->text, shaders[kind])) {
            read_shader(reader, title, kind);
            return;
        }
    }
    if (g_str_equal(title->text, "[test]"))
        read_lines(reader, read_command);
    else if (g_str_equal(title->text, "[require]"))
        read_lines(reader, read_requirement);
    else if (g_str_equal(title->text, "[comment]"))
        read_text(cursor);
    else if (g_str_equal(title->text, "[compute shader binary]"))
        cursor_skip(cursor, "vkrunner's %s", title->text);
    else if (g_regex_match_simple("^\\[(vertex|fragment|geometry|tessellation|indices)\\b",
                                  title->text, G_REGEX_RAW, 0))
        cursor_skip(cursor, "graphics (%s)", title->text);
    else
        cursor_fail(cursor, SPEC_ERROR_KEY, "unknown section %s", title->text);
}

void vkscript_read(Script *script, Cursor *cursor)
{
    Snippet name = {cursor->file, cursor->line, "of this script"};
    Reader reader = {script, cursor, .tolerance = default_tolerance};
    reader.pipeline =
        script_add_pipeline(script, cursor, pool_own(cursor->pool, g_memdup2(&name, sizeof name)));
    while (cursor_more_lines(cursor))
        read_section(&reader);
    for (guint n = 0; n < script->buffers->len; n++) {
        ScriptBuffer *buffer = script->buffers->pdata[n];
        if (!buffer->format.slots)
            buffer->format = format_new(cursor, &(DataType){type_scalar(SCALAR_UINT8)}, false);
    }
    if (reader.pipeline->shader) {
        ((ScriptShader *)script->shaders->pdata[0])->spirv_version = reader.spirv_version;
    } else if (script->launch_count) {
        cursor->line = name.line;
        cursor_fail(cursor, SPEC_ERROR_KEY, "there is no [compute shader] to launch");
    } else {
        g_ptr_array_set_size(script->pipelines, 0);
    }
}
