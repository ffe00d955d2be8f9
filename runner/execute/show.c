/* What crosslane makes of a case, for people to read. */
#include "backends/reference.h"
#include "runner/execute/execute.h"
#include "runner/kernel/setup.h"

enum {
    SHOWN_SUBGROUP_SIZE = 32
};

static void add_section(GString *text, const char *title, const Setup *setup, unsigned step,
                        const char *body)
{
    g_string_append_printf(text, "==== %s", title);
    if (setup->shaders->len > 1)
        g_string_append_printf(text, ", step %u", step + 1);
    g_string_append_printf(text, "\n%s%s\n", body, g_str_has_suffix(body, "\n") ? "" : "\n");
}

/* `shown` holds the GLSL that an earlier backend or step has printed. */
static void add_programs(GString *text, const Setup *setup, GHashTable *shown)
{
    const Backend *backend = setup->facts.backend;
    g_autofree char *title = g_strdup_printf(
        "%s for %s", backend->language == LANGUAGE_SPIRV ? "SPIR-V" : "OpenCL C", backend->name);
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        if (shader->glsl && g_hash_table_add(shown, g_strdup(shader->glsl)))
            add_section(text, "GLSL", setup, n, shader->glsl);
        g_autoptr(GError) cause = NULL;
        g_autofree char *given = backend->prepare(&shader->program, NULL, NULL, &cause);
        add_section(text, title, setup, n, given ? given : cause->message);
    }
}

static void add_padding(GString *text, uint32_t from, uint32_t to)
{
    if (from < to)
        g_string_append_printf(text, "%8u  %6u  (padding)\n", from, to - from);
}

static void add_layout(GString *text, const Buffer *buffer)
{
    const Symbol *symbol = buffer->symbol;
    g_string_append_printf(text, "==== Layout of %s: %u x %s, %s, stride %u\n", symbol->name,
                           symbol->count, symbol->type->name, layout_names[symbol->rule],
                           buffer->stride);
    g_string_append_printf(text, "%8s  %6s  %-10s  %s\n", "offset", "bytes", "type", "member");
    g_autoptr(GArray) fields = layout_fields(symbol->type, symbol->rule);
    uint32_t end = 0;
    for (guint n = 0; n < fields->len; n++) {
        const Field *field = &g_array_index(fields, Field, n);
        uint32_t size = field->type->length * scalar_info[field->type->scalar].size;
        add_padding(text, end, field->offset);
        g_string_append_printf(text, "%8u  %6u  %-10s  %s[i]%s\n", field->offset, size,
                               field->type->name, symbol->name, field->path);
        end = field->offset + size;
    }
    add_padding(text, end, buffer->stride);
    g_string_append_c(text, '\n');
}

char *case_show(const Case *test, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) layouts = g_string_new(NULL);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (const Backend *const *backend = backends; *backend; backend++) {
        if (*backend == &reference_backend)
            continue;
        DeviceInfo device = made_up_device(*backend, SHOWN_SUBGROUP_SIZE, true);
        Facts facts = facts_guess(*backend, &device);
        facts.kernel.subgroup_size = SHOWN_SUBGROUP_SIZE;
        g_autoptr(GError) cause = NULL;
        g_autoptr(Setup) setup = setup_new(test, &facts, true, NULL, &cause);
        if (g_error_matches(cause, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED))
            continue;
        if (!setup) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (setup->plan->builtin)
            return g_strdup_printf("%s is the built-in case %s; it has no kernel to show\n",
                                   test->name, setup->plan->builtin);
        add_programs(text, setup, shown);
        g_string_truncate(layouts, 0);
        for (guint n = 0; n < setup->plan->buffers->len; n++)
            add_layout(layouts, setup->plan->buffers->pdata[n]);
    }
    return g_strconcat(text->str, layouts->str, NULL);
}
