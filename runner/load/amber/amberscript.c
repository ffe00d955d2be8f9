/* AmberScript's commands, but for what is inside a pipeline. */
#include <string.h>

#include "runner/load/amber/pipeline.h"
#include "runner/load/amber/requirements.h"
#include "runner/load/files.h"
#include "shaders/spirv/module.h"

typedef struct {
    const Snippet *name;
    DataType type;
    Format formats[2]; /* std430 and std140, once a buffer has needed them */
} Struct;

typedef struct {
    const Snippet *name;
    const Snippet *text;
} VirtualFile;

typedef struct {
    Script *script;
    Cursor *cursor;
    GPtrArray *structs;
    GPtrArray *files;
    size_t struct_scalars; /* of all of them */
} Reader;

/* The lines that follow, up to the word END. */
static const Snippet *read_text(Cursor *cursor)
{
    cursor_end_line(cursor);
    const char *end = cursor->error ? NULL : cursor->at;
    while (end && (end = strstr(end, "END")) &&
           (g_ascii_isalnum(end[-1]) || end[-1] == '_' || !strchr(" \t\r\n", end[3])))
        end++;
    if (!end) {
        cursor_fail(cursor, SPEC_ERROR_SYNTAX, "this block has no END");
        return NULL;
    }
    cursor_take_text(cursor, cursor->at + 1);
    const Snippet *text = cursor_take_text(cursor, end);
    cursor_expect(cursor, "END");
    return text;
}

static uint32_t read_environment(Cursor *cursor)
{
    static const char *const names[] = {
        "spv1.0",    "spv1.1",    "spv1.2",    "spv1.3",    "spv1.4",
        "spv1.5",    "spv1.6",    "vulkan1.0", "vulkan1.1", "vulkan1.1spv1.4",
        "vulkan1.2", "vulkan1.3", "vulkan1.4", NULL};
    static const uint32_t minors[] = {0, 1, 2, 3, 4, 5, 6, 0, 3, 4, 5, 6, 6};
    return SPIRV_VERSION(minors[cursor_choose(cursor, "target environment", names)]);
}

static void read_shader(Reader *reader)
{
    static const char *const stages[] = {"compute",
                                         "multi",
                                         "vertex",
                                         "fragment",
                                         "geometry",
                                         "tessellation_evaluation",
                                         "tessellation_control",
                                         "ray_generation",
                                         "any_hit",
                                         "closest_hit",
                                         "miss",
                                         "intersection",
                                         "callable",
                                         NULL};
    static const char *const kinds[] = {"GLSL",     "SPIRV-ASM", "SPIRV-HEX", "SPIRV-BIN",
                                        "OPENCL-C", "HLSL",      NULL};
    Cursor *cursor = reader->cursor;
    unsigned stage = cursor_choose(cursor, "kind of shader", stages);
    if (stage > 1)
        cursor_skip(cursor, "graphics or ray tracing (a %s shader)", stages[stage]);
    ScriptShader *shader =
        named_add(cursor, reader->script->shaders, cursor_name(cursor, "a name"), sizeof *shader);
    shader->kind = cursor_choose(cursor, "shader format", kinds);
    if (shader->kind > SOURCE_OPENCL_C)
        cursor_skip(cursor, "HLSL");
    if (cursor_accept(cursor, "TARGET_ENV"))
        shader->spirv_version = read_environment(cursor);
    if (cursor_accept(cursor, "FILE")) {
        shader->file = cursor_name(cursor, "a path");
    } else if (shader->kind == SOURCE_BINARY) {
        cursor_expect(cursor, "FILE");
    } else if (cursor_accept(cursor, "VIRTUAL_FILE")) {
        int index = named_read(cursor, reader->files, "virtual file");
        shader->text = index < 0 ? NULL : ((VirtualFile *)reader->files->pdata[index])->text;
    } else {
        shader->text = read_text(cursor);
    }
}

static void read_virtual_file(Reader *reader)
{
    Cursor *cursor = reader->cursor;
    VirtualFile *file =
        named_add(cursor, reader->files, cursor_name(cursor, "a path"), sizeof *file);
    file->text = read_text(cursor);
}

/* NULL, with nothing read, if the next word names none. */
static Struct *accept_struct(const Reader *reader)
{
    for (guint n = 0; n < reader->structs->len; n++) {
        Struct *known = reader->structs->pdata[n];
        if (known->type.member_count && cursor_accept(reader->cursor, known->name->text))
            return known;
    }
    return NULL;
}

/* Amber reads the two strides, and lays the member out as if they were not there. */
static DataMember read_member(const Reader *reader)
{
    static const char *const keys[] = {"OFFSET", "ARRAY_STRIDE", "MATRIX_STRIDE", NULL};
    Cursor *cursor = reader->cursor;
    const Struct *inner = accept_struct(reader);
    DataType type = inner ? inner->type : data_type_read(cursor);
    DataMember member = {pool_own(cursor->pool, g_memdup2(&type, sizeof type)), -1};
    cursor_word(cursor, "a member's name");
    while (cursor_more(cursor)) {
        bool is_offset = cursor_choose(cursor, "key", keys) == 0;
        uint32_t bytes = cursor_count(cursor, "a number of bytes");
        member.offset = is_offset ? bytes : member.offset;
    }
    return member;
}

static void read_struct(Reader *reader)
{
    Cursor *cursor = reader->cursor;
    Struct *added =
        named_add(cursor, reader->structs, cursor_name(cursor, "a name"), sizeof *added);
    DataType type = {.stride =
                         cursor_accept(cursor, "STRIDE") ? cursor_count(cursor, "a stride") : 0};
    cursor_end_line(cursor);
    GArray *members = g_array_new(false, false, sizeof(DataMember));
    for (unsigned line = cursor->line; cursor_in_block(cursor, line);) {
        DataMember member = read_member(reader);
        g_array_append_val(members, member);
        type.scalar_count += member.type->scalar_count;
        type.depth = MAX(type.depth, member.type->depth + 1);
        reader->struct_scalars += member.type->scalar_count;
        if (reader->struct_scalars > TYPE_MAX_SCALARS || type.depth > MAX_NESTING)
            cursor_fail(cursor, SPEC_ERROR_LIMIT,
                        "the structs are past the limit of %d scalars, or of %d levels",
                        TYPE_MAX_SCALARS, MAX_NESTING);
    }
    type.member_count = members->len;
    type.members = pool_own(cursor->pool, g_array_free(members, false));
    if (!type.member_count)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "a struct needs a member");
    added->type = type;
}

static Format read_format(const Reader *reader)
{
    Cursor *cursor = reader->cursor;
    Struct *named = accept_struct(reader);
    DataType type = named ? named->type : data_type_read(cursor);
    bool is_std140 = !cursor_accept(cursor, "STD430") && cursor_accept(cursor, "STD140");
    if (!named)
        return format_new(cursor, &type, is_std140);
    if (!named->formats[is_std140].slots)
        named->formats[is_std140] = format_new(cursor, &type, is_std140);
    return named->formats[is_std140];
}

static void read_file(Cursor *cursor, ScriptBuffer *buffer)
{
    if (cursor_accept(cursor, "TEXT"))
        buffer->filling = FILLING_TEXT_FILE;
    else if (cursor_accept(cursor, "BINARY"))
        buffer->filling = FILLING_BINARY_FILE;
    else
        cursor_skip(cursor, "images (a PNG file)");
    buffer->file = cursor_name(cursor, "a path");
}

static void read_filling(Cursor *cursor, ScriptBuffer *buffer)
{
    static const char *const keys[] = {"FILL", "SERIES_FROM", "FILE", NULL};
    static const Filling fillings[] = {FILLING_SAME, FILLING_SERIES, FILLING_TEXT_FILE};
    buffer->filling = fillings[cursor_choose(cursor, "initialiser", keys)];
    if (buffer->filling == FILLING_TEXT_FILE) {
        read_file(cursor, buffer);
        return;
    }
    if (!buffer->count)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "a buffer must have at least one element");
    buffer->start = format_read_number(cursor, &buffer->format, 0);
    if (buffer->filling != FILLING_SERIES)
        return;
    if (buffer->format.slot_count != 1)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "SERIES_FROM needs a buffer of scalars");
    cursor_expect(cursor, "INC_BY");
    buffer->step = format_read_number(cursor, &buffer->format, 0);
}

static void read_buffer(Reader *reader)
{
    Cursor *cursor = reader->cursor;
    ScriptBuffer *buffer =
        named_add(cursor, reader->script->buffers, cursor_name(cursor, "a name"), sizeof *buffer);
    if (cursor_accept(cursor, "FORMAT"))
        cursor_skip(cursor, "images or samplers (a buffer with a FORMAT)");
    cursor_expect(cursor, "DATA_TYPE");
    buffer->format = read_format(reader);
    if (cursor_accept(cursor, "DATA")) {
        buffer->filling = FILLING_VALUES;
        buffer->values = numbers_read(cursor, &buffer->format, UNTIL_END);
        return;
    }
    bool has_rows =
        cursor_choose(cursor, "initialiser", (const char *[]){"SIZE", "WIDTH", "DATA", NULL});
    buffer->count = cursor_count(cursor, "a size");
    if (has_rows) {
        cursor_expect(cursor, "HEIGHT");
        buffer->count *= cursor_count(cursor, "a height");
    }
    if (!has_rows || cursor_more(cursor))
        read_filling(cursor, buffer);
}

static void read_run(Reader *reader)
{
    Cursor *cursor = reader->cursor;
    Action action = {ACTION_LAUNCH, {cursor->file, cursor->line}};
    cursor_accept(cursor, "TIMED_EXECUTION");
    int index = named_read(cursor, reader->script->pipelines, "pipeline");
    action.pipeline = index < 0 ? NULL : reader->script->pipelines->pdata[index];
    groups_read(cursor, action.groups);
    script_add_action(reader->script, cursor, &action);
}

static void read_probe(Cursor *cursor, Action *action)
{
    static const char *const relations[] = {"EQ", "NE", "LT", "LE", "GT", "GE", NULL};
    action->offset = cursor_count(cursor, "an offset");
    if (cursor_has_number(cursor))
        cursor_skip(cursor, "images or samplers (an EXPECT of pixels)");
    if (cursor_accept(cursor, "TOLERANCE")) {
        action->tolerance = tolerances_read(cursor);
        action->relation = RELATION_NEAR;
        cursor_expect(cursor, "EQ");
    } else {
        action->relation = cursor_choose(cursor, "comparison", relations);
    }
    if (action->offset % action->format.stride)
        cursor_fail(cursor, SPEC_ERROR_VALUE,
                    "IDX counts bytes, and %zu is no multiple of an element's %u", action->offset,
                    action->format.stride);
    action->values = numbers_read(cursor, &action->format, UNTIL_END_OF_LINE);
}

static void read_expect(Reader *reader)
{
    static const char *const kinds[] = {"EQ_BUFFER", "RMSE_BUFFER", "EQ_HISTOGRAM_EMD_BUFFER",
                                        "IDX", NULL};
    Cursor *cursor = reader->cursor;
    const GPtrArray *buffers = reader->script->buffers;
    Action action = {ACTION_PROBE,
                     {cursor->file, cursor->line},
                     .buffer = named_read(cursor, buffers, "buffer")};
    unsigned kind = cursor_choose(cursor, "comparison", kinds);
    if (cursor->error)
        return;
    action.format = ((const ScriptBuffer *)buffers->pdata[action.buffer])->format;
    if (kind > DISTANCE_HISTOGRAM) {
        read_probe(cursor, &action);
    } else {
        action.kind = ACTION_COMPARE;
        action.distance = kind;
        action.other = named_read(cursor, buffers, "buffer");
    }
    if (action.distance != DISTANCE_BYTES) {
        cursor_expect(cursor, "TOLERANCE");
        action.tolerance.amount = cursor_number(cursor, "a tolerance").value;
    }
    script_add_action(reader->script, cursor, &action);
}

static void read_copy(Reader *reader)
{
    Cursor *cursor = reader->cursor;
    Action action = {ACTION_COPY, {cursor->file, cursor->line}};
    action.other = named_read(cursor, reader->script->buffers, "buffer");
    cursor_expect(cursor, "TO");
    action.buffer = named_read(cursor, reader->script->buffers, "buffer");
    if (action.buffer == action.other)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "a buffer cannot be copied to itself");
    script_add_action(reader->script, cursor, &action);
}

static void read_repeat(Reader *reader)
{
    static const char *const names[] = {"RUN", "EXPECT", "COPY", NULL};
    static void (*const readers[])(Reader *) = {read_run, read_expect, read_copy};
    Cursor *cursor = reader->cursor;
    const GArray *actions = reader->script->actions;
    uint32_t count = cursor_count(cursor, "a count");
    if (!count)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "the count of a REPEAT must be at least 1");
    guint first = actions->len;
    for (unsigned line = cursor->line; cursor_in_block(cursor, line);) {
        readers[cursor_choose(cursor, "command within REPEAT", names)](reader);
        cursor_end_line(cursor);
    }
    uint64_t more = (uint64_t)(count - 1) * (actions->len - first);
    for (uint64_t n = 0; n < more && !cursor->error; n++) {
        Action again = g_array_index(actions, Action, first + n);
        script_add_action(reader->script, cursor, &again);
    }
}

static void read_feature(Reader *reader)
{
    requirement_add_feature(reader->script, reader->cursor,
                            cursor_word(reader->cursor, "a feature"));
}

static void read_extension(Reader *reader)
{
    requirement_add_extension(reader->script, reader->cursor,
                              cursor_word(reader->cursor, "an extension"));
}

/* It has no effect on a kernel. */
static void read_instance_extension(Reader *reader)
{
    cursor_word(reader->cursor, "an extension");
}

/* The run's own timeout applies. */
static void read_setting(Reader *reader)
{
    cursor_expect(reader->cursor, "ENGINE_DATA");
    cursor_expect(reader->cursor, "fence_timeout_ms");
    cursor_count(reader->cursor, "a time");
}

static void read_pipeline(Reader *reader)
{
    pipeline_read(reader->script, reader->cursor);
}

static void read_derived_pipeline(Reader *reader)
{
    pipeline_read_derived(reader->script, reader->cursor);
}

static const struct {
    const char *name;
    void (*read)(Reader *reader);
    const char *obstacle; /* in place of that */
} commands[] = {
    {"SHADER", read_shader},
    {"VIRTUAL_FILE", read_virtual_file},
    {"STRUCT", read_struct},
    {"BUFFER", read_buffer},
    {"PIPELINE", read_pipeline},
    {"DERIVE_PIPELINE", read_derived_pipeline},
    {"RUN", read_run},
    {"EXPECT", read_expect},
    {"COPY", read_copy},
    {"REPEAT", read_repeat},
    {"DEVICE_FEATURE", read_feature},
    {"DEVICE_PROPERTY", read_feature},
    {"DEVICE_EXTENSION", read_extension},
    {"INSTANCE_EXTENSION", read_instance_extension},
    {"SET", read_setting},
    {"IMAGE", .obstacle = "images or samplers"},
    {"SAMPLER", .obstacle = "images or samplers"},
    {"ACCELERATION_STRUCTURE", .obstacle = "ray tracing"},
};

void amberscript_read(Script *script, Cursor *cursor)
{
    g_autoptr(GPtrArray) structs = g_ptr_array_new();
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    Reader reader = {script, cursor, structs, files};
    const char *names[G_N_ELEMENTS(commands) + 1] = {0};
    for (size_t n = 0; n < G_N_ELEMENTS(commands); n++)
        names[n] = commands[n].name;
    while (cursor_more_lines(cursor)) {
        unsigned index = cursor_choose(cursor, "command", names);
        if (commands[index].read)
            commands[index].read(&reader);
        else
            cursor_skip(cursor, "%s (%s)", commands[index].obstacle, names[index]);
        cursor_end_line(cursor);
    }
}
