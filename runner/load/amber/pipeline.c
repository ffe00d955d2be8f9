#include "runner/load/amber/pipeline.h"

#include "runner/load/files.h"
#include "shaders/common/program.h"

typedef struct {
    Script *script;
    Cursor *cursor;
    Pipeline *pipeline;
} Reader;

static void read_specialization(const Reader *reader)
{
    Cursor *cursor = reader->cursor;
    Specialization constant = {cursor_count(cursor, "a constant's id"), sizeof(uint32_t)};
    cursor_expect(cursor, "AS");
    DataType type = data_type_read(cursor);
    Format format = format_new(cursor, &type, false);
    if (format.slot_count != 1 || format.stride != constant.size)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "a constant must be int32, uint32 or float");
    Number number = format_read_number(cursor, &format, 0);
    GArray *all = reader->pipeline->specializations;
    if (all->len >= MAX_ENTRIES_OF_A_KIND)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "more than the limit of %d constants",
                    MAX_ENTRIES_OF_A_KIND);
    if (cursor->error)
        return;
    uint8_t bytes[sizeof(uint32_t)];
    format_store(&format, 0, number, bytes);
    constant.bits = scalar_load(SCALAR_UINT32, bytes);
    for (guint n = all->len; n-- > 0;) {
        if (g_array_index(all, Specialization, n).id == constant.id)
            g_array_remove_index(all, n);
    }
    g_array_append_val(all, constant);
}

static void read_attach(const Reader *reader)
{
    Cursor *cursor = reader->cursor;
    Pipeline *pipeline = reader->pipeline;
    int index = named_read(cursor, reader->script->shaders, "shader");
    if (index < 0)
        return;
    if (pipeline->shader != reader->script->shaders->pdata[index]) {
        pipeline->entry = NULL;
        pipeline->passes = pipeline->options = NULL;
        pipeline->subgroup_size = 0;
        pipeline->full_subgroups = pipeline->varying_subgroups = false;
        g_array_set_size(pipeline->specializations, 0);
    }
    pipeline->shader = reader->script->shaders->pdata[index];
    if (cursor_accept(cursor, "TYPE"))
        cursor_expect(cursor, "compute");
    if (cursor_accept(cursor, "ENTRY_POINT"))
        pipeline->entry = cursor_name(cursor, "an entry point");
    while (cursor_accept(cursor, "SPECIALIZE"))
        read_specialization(reader);
}

/* Of a block that names the attached shader. Returns its line. */
static unsigned open_block(const Reader *reader)
{
    int index = named_read(reader->cursor, reader->script->shaders, "shader");
    if (index >= 0 && reader->script->shaders->pdata[index] != reader->pipeline->shader)
        cursor_fail(reader->cursor, SPEC_ERROR_VALUE,
                    "this shader is not attached to the pipeline");
    cursor_end_line(reader->cursor);
    return reader->cursor->line;
}

static const char *const *read_words(const Reader *reader)
{
    Cursor *cursor = reader->cursor;
    GPtrArray *words = g_ptr_array_new();
    for (unsigned line = open_block(reader); cursor_in_block(cursor, line);)
        g_ptr_array_add(words, (char *)cursor_name(cursor, "an option")->text);
    g_ptr_array_add(words, NULL);
    return (const char *const *)pool_own(cursor->pool, (void *)g_ptr_array_free(words, false));
}

static void read_passes(const Reader *reader)
{
    reader->pipeline->passes = read_words(reader);
}

static void read_options(const Reader *reader)
{
    reader->pipeline->options = read_words(reader);
}

static uint32_t read_subgroup_size(Cursor *cursor)
{
    if (cursor_accept(cursor, "MIN"))
        return SUBGROUP_SIZE_LEAST;
    if (cursor_accept(cursor, "MAX"))
        return SUBGROUP_SIZE_GREATEST;
    uint32_t size = cursor_count(cursor, "a subgroup size");
    if (!size || size & (size - 1))
        cursor_fail(cursor, SPEC_ERROR_VALUE, "a subgroup size must be MIN, MAX or a power of two");
    return size;
}

static void read_subgroup(const Reader *reader)
{
    static const char *const keys[] = {"REQUIRED_SIZE", "FULLY_POPULATED", "VARYING_SIZE", NULL};
    Cursor *cursor = reader->cursor;
    Pipeline *pipeline = reader->pipeline;
    bool *const switches[] = {NULL, &pipeline->full_subgroups, &pipeline->varying_subgroups};
    for (unsigned line = open_block(reader); cursor_in_block(cursor, line);) {
        bool *is_on = switches[cursor_choose(cursor, "setting", keys)];
        if (is_on)
            *is_on = cursor_choose(cursor, "state", (const char *[]){"off", "on", NULL});
        else
            pipeline->subgroup_size = read_subgroup_size(cursor);
    }
}

static void read_argument(Cursor *cursor, ScriptBinding *binding)
{
    binding->target = TARGET_ARGUMENT;
    if (cursor_choose(cursor, "key", (const char *[]){"ARG_NUMBER", "ARG_NAME", NULL}))
        binding->argument = cursor_name(cursor, "an argument's name")->text;
    else
        binding->binding = cursor_count(cursor, "an argument's number");
}

static void read_set(const Reader *reader)
{
    Cursor *cursor = reader->cursor;
    ScriptBinding binding = {{cursor->file, cursor->line}, .buffer = -1};
    cursor_expect(cursor, "KERNEL");
    read_argument(cursor, &binding);
    cursor_expect(cursor, "AS");
    DataType type = data_type_read(cursor);
    binding.format = format_new(cursor, &type, false);
    if (binding.format.slot_count != 1)
        cursor_fail(cursor, SPEC_ERROR_VALUE,
                    "the type of an argument that is SET must be a scalar");
    binding.value = format_read_number(cursor, &binding.format, 0);
    pipeline_bind(reader->pipeline, cursor, &binding);
}

typedef enum {
    USE_STORAGE,
    USE_UNIFORM,
    USE_STORAGE_DYNAMIC,
    USE_UNIFORM_DYNAMIC,
    USE_PUSH_CONSTANT,
} Use;

static Use read_use(Cursor *cursor)
{
    static const char *const uses[] = {"storage",
                                       "uniform",
                                       "storage_dynamic",
                                       "uniform_dynamic",
                                       "push_constant",
                                       "storage_image",
                                       "sampled_image",
                                       "combined_image_sampler",
                                       "storage_texel_buffer",
                                       "uniform_texel_buffer",
                                       "color",
                                       "depth_stencil",
                                       "resolve",
                                       NULL};
    unsigned use = cursor_choose(cursor, "kind of binding", uses);
    if (use > USE_PUSH_CONSTANT)
        cursor_skip(cursor, "images or samplers (%s)", uses[use]);
    return use;
}

/* Each key has a number for every buffer. */
static void read_ranges(Cursor *cursor, bool is_dynamic, ScriptBinding *bindings, unsigned count)
{
    if (is_dynamic)
        cursor_expect(cursor, "OFFSET");
    for (unsigned n = 0; is_dynamic && n < count; n++)
        bindings[n].offset = cursor_count(cursor, "an offset");
    bool has_offsets = cursor_accept(cursor, "DESCRIPTOR_OFFSET");
    for (unsigned n = 0; has_offsets && n < count; n++)
        bindings[n].offset += cursor_count(cursor, "an offset");
    bool has_ranges = cursor_accept(cursor, "DESCRIPTOR_RANGE");
    for (unsigned n = 0; has_ranges && n < count; n++) {
        if (!cursor_accept(cursor, "-1") && !(bindings[n].range = cursor_count(cursor, "a range")))
            cursor_fail(cursor, SPEC_ERROR_VALUE, "a range must not be empty");
    }
}

/* All that follows the buffers' names, but for their ranges. */
static Use read_target(Cursor *cursor, bool has_use, ScriptBinding *binding)
{
    Use use = has_use ? read_use(cursor) : USE_STORAGE;
    binding->is_uniform = use == USE_UNIFORM || use == USE_UNIFORM_DYNAMIC;
    if (use == USE_PUSH_CONSTANT) {
        binding->target = TARGET_PUSH_CONSTANTS;
    } else if (!has_use || cursor_accept(cursor, "KERNEL")) {
        read_argument(cursor, binding);
    } else {
        cursor_expect(cursor, "DESCRIPTOR_SET");
        binding->set = cursor_count(cursor, "a set");
        cursor_expect(cursor, "BINDING");
        binding->binding = cursor_count(cursor, "a binding");
    }
    return use;
}

static void read_bind(const Reader *reader)
{
    static const char *const kinds[] = {"BUFFER", "BUFFER_ARRAY", NULL};
    Cursor *cursor = reader->cursor;
    ScriptBinding common = {{cursor->file, cursor->line}};
    bool is_array = cursor_choose(cursor, "thing to bind", kinds);
    g_autoptr(GArray) buffers = g_array_new(false, false, sizeof(int));
    bool has_use;
    do {
        int buffer = named_read(cursor, reader->script->buffers, "buffer");
        g_array_append_val(buffers, buffer);
        has_use = cursor_accept(cursor, "AS");
    } while (is_array && !has_use && !cursor->error);
    if (!has_use && !cursor_accept(cursor, "KERNEL"))
        cursor_expect(cursor, "AS");
    Use use = read_target(cursor, has_use, &common);
    if (is_array && common.target != TARGET_DESCRIPTOR)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "an array of buffers needs a DESCRIPTOR_SET");
    g_autofree ScriptBinding *bindings = g_new(ScriptBinding, buffers->len);
    for (guint n = 0; n < buffers->len; n++) {
        bindings[n] = common;
        bindings[n].buffer = g_array_index(buffers, int, n);
        bindings[n].element = n;
    }
    if (common.target == TARGET_DESCRIPTOR)
        read_ranges(cursor, use >= USE_STORAGE_DYNAMIC, bindings, buffers->len);
    for (guint n = 0; n < buffers->len; n++)
        pipeline_bind(reader->pipeline, cursor, &bindings[n]);
}

/* Amber lets a compute pipeline have one, to no effect. */
static void read_framebuffer_size(const Reader *reader)
{
    cursor_count(reader->cursor, "a width");
    cursor_count(reader->cursor, "a height");
}

static void read_body(const Reader *reader)
{
    static const char *const names[] = {
        "ATTACH",           "BIND", "SUBGROUP", "SET", "SHADER_OPTIMIZATION", "COMPILE_OPTIONS",
        "FRAMEBUFFER_SIZE", NULL};
    static void (*const readers[])(const Reader *) = {
        read_attach, read_bind,    read_subgroup,        read_set,
        read_passes, read_options, read_framebuffer_size};
    Cursor *cursor = reader->cursor;
    cursor_end_line(cursor);
    for (unsigned line = cursor->line; cursor_in_block(cursor, line);) {
        readers[cursor_choose(cursor, "command of a compute pipeline", names)](reader);
        cursor_end_line(cursor);
    }
    if (!reader->pipeline->shader)
        cursor_fail(cursor, SPEC_ERROR_KEY, "the pipeline %s has no ATTACH",
                    reader->pipeline->name->text);
}

void pipeline_read(Script *script, Cursor *cursor)
{
    static const char *const kinds[] = {"compute", "graphics", "ray_tracing", NULL};
    unsigned kind = cursor_choose(cursor, "kind of pipeline", kinds);
    if (kind)
        cursor_skip(cursor, "%s", kind == 1 ? "graphics" : "ray tracing");
    read_body(&(Reader){script, cursor,
                        script_add_pipeline(script, cursor, cursor_name(cursor, "a name"))});
}

void pipeline_read_derived(Script *script, Cursor *cursor)
{
    const Snippet *name = cursor_name(cursor, "a name");
    cursor_expect(cursor, "FROM");
    int index = named_read(cursor, script->pipelines, "pipeline");
    if (index < 0)
        return;
    Pipeline copy = *(Pipeline *)script->pipelines->pdata[index];
    Pipeline *pipeline = script_add_pipeline(script, cursor, name);
    copy.name = name;
    copy.specializations = g_array_append_vals(
        pipeline->specializations, copy.specializations->data, copy.specializations->len);
    copy.bindings =
        g_array_append_vals(pipeline->bindings, copy.bindings->data, copy.bindings->len);
    *pipeline = copy;
    read_body(&(Reader){script, cursor, pipeline});
}
