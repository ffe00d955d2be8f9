#include "runner/load/amber/script.h"

#include "runner/load/files.h"
#include "shaders/common/program.h"

static void pipeline_clear(gpointer data)
{
    Pipeline *pipeline = data;
    g_array_unref(pipeline->specializations);
    g_array_unref(pipeline->bindings);
}

/* Without its first line, AmberScript would be refused in terms of the wrong language. */
static void read_either(Script *script, Cursor *cursor)
{
    if (g_str_has_prefix(cursor->at, "#!amber"))
        amberscript_read(script, cursor);
    else if (cursor_more_lines(cursor) && *cursor->at == '[')
        vkscript_read(script, cursor);
    else
        cursor_fail(cursor, SPEC_ERROR_SYNTAX,
                    "expected a [section] of VkScript; AmberScript must start with #!amber");
}

Script *script_read(const char *path, const char *text, Pool *pool, GError **error)
{
    g_autoptr(Script) script = g_new(Script, 1);
    *script = (Script){g_ptr_array_new(), g_ptr_array_new(),
                       g_ptr_array_new_with_free_func(pipeline_clear),
                       g_array_new(false, false, sizeof(Action)), .extensions = g_ptr_array_new()};
    g_auto(Cursor) cursor = cursor_start(path, text, pool);
    read_either(script, &cursor);
    return cursor_finish(&cursor, error) ? g_steal_pointer(&script) : NULL;
}

void script_free(Script *script)
{
    if (!script)
        return;
    g_ptr_array_unref(script->shaders);
    g_ptr_array_unref(script->buffers);
    g_ptr_array_unref(script->pipelines);
    g_array_unref(script->actions);
    g_ptr_array_unref(script->extensions);
    g_free(script);
}

int named_find(const GPtrArray *list, const char *name)
{
    for (guint n = 0; n < list->len; n++) {
        if (g_str_equal((*(const Snippet **)list->pdata[n])->text, name))
            return (int)n;
    }
    return -1;
}

int named_read(Cursor *cursor, const GPtrArray *list, const char *what)
{
    const char *name = cursor_word(cursor, "a name");
    int index = named_find(list, name);
    if (index < 0)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "no %s above this line is named \"%s\"", what, name);
    return index;
}

void *named_add(Cursor *cursor, GPtrArray *list, const Snippet *name, size_t size)
{
    if (named_find(list, name->text) >= 0)
        cursor_fail(cursor, SPEC_ERROR_KEY, "the name \"%s\" is taken", name->text);
    if (list->len >= MAX_ENTRIES_OF_A_KIND)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "more than the limit of %d of this kind",
                    MAX_ENTRIES_OF_A_KIND);
    const Snippet **named = pool_own(cursor->pool, g_malloc0(size));
    *named = name;
    g_ptr_array_add(list, (void *)named);
    return (void *)named;
}

Pipeline *script_add_pipeline(Script *script, Cursor *cursor, const Snippet *name)
{
    Pipeline *pipeline = named_add(cursor, script->pipelines, name, sizeof *pipeline);
    pipeline->specializations = g_array_new(false, false, sizeof(Specialization));
    pipeline->bindings = g_array_new(false, false, sizeof(ScriptBinding));
    return pipeline;
}

void pipeline_bind(Pipeline *pipeline, Cursor *cursor, const ScriptBinding *binding)
{
    GArray *bindings = pipeline->bindings;
    for (guint n = bindings->len; binding->element == 0 && n-- > 0;) {
        const ScriptBinding *old = &g_array_index(bindings, ScriptBinding, n);
        if (old->target == binding->target && old->set == binding->set &&
            old->binding == binding->binding && !g_strcmp0(old->argument, binding->argument))
            g_array_remove_index(bindings, n);
    }
    if (bindings->len >= MAX_ENTRIES_OF_A_KIND)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "more than the limit of %d bindings",
                    MAX_ENTRIES_OF_A_KIND);
    if (!cursor->error)
        g_array_append_vals(bindings, binding, 1);
}

void script_add_action(Script *script, Cursor *cursor, const Action *action)
{
    script->launch_count += action->kind == ACTION_LAUNCH;
    script->compared_count += action->kind == ACTION_PROBE ? action->values.count : 0;
    if (script->launch_count > MAX_ENTRIES_OF_A_KIND)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "more than the limit of %d launches",
                    MAX_ENTRIES_OF_A_KIND);
    if (script->compared_count > MAX_COMPARED_VALUES)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "more than the limit of %d expected values",
                    MAX_COMPARED_VALUES);
    if (script->actions->len >= MAX_ACTIONS)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "more than the limit of %d commands", MAX_ACTIONS);
    if (!cursor->error)
        g_array_append_vals(script->actions, action, 1);
}

static bool has_more(Cursor *cursor, Until until, unsigned first_line)
{
    if (until == UNTIL_END)
        return cursor_in_block(cursor, first_line);
    return until == UNTIL_END_OF_LINE ? cursor_more(cursor)
                                      : cursor_more_lines(cursor) && !cursor_accept(cursor, "END");
}

Numbers numbers_read(Cursor *cursor, const Format *format, Until until)
{
    GArray *numbers = g_array_new(false, false, sizeof(Number));
    for (unsigned line = cursor->line; has_more(cursor, until, line);) {
        Number next = format_read_number(cursor, format, numbers->len);
        g_array_append_val(numbers, next);
    }
    size_t count = numbers->len;
    if (!count)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "expected at least one value");
    return (Numbers){pool_own(cursor->pool, g_array_free(numbers, false)), count};
}

void groups_read(Cursor *cursor, uint32_t groups[3])
{
    for (int axis = 0; axis < 3; axis++)
        groups[axis] = cursor_count(cursor, "a number of groups");
}
