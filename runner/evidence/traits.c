#include "runner/evidence/traits.h"

#include "runner/evidence/operations.h"
#include "runner/evidence/words.h"

enum {
    LARGE_GROUP = 256,
    MANY_GROUPS = 1 << 15,
    LARGE_BUFFER_KIB = 64,
};

static void add_if(GHashTable *traits, bool holds, const char *trait)
{
    if (holds)
        words_add(traits, "%s", trait);
}

static void add_grid(GHashTable *traits, const Grid *grid)
{
    uint32_t size = grid_group_size(grid);
    add_if(traits, size > grid->local[0], "a group of several rows");
    add_if(traits, size & (size - 1), "a group size that is no power of two");
    if (size > LARGE_GROUP)
        words_add(traits, "a group of over %d", LARGE_GROUP);
    add_if(traits, grid_invocations(grid) == 0, "an empty launch");
    for (int axis = 0; axis < 3; axis++) {
        add_if(traits, grid->offset[axis], "a launch offset");
        add_if(traits, grid->groups[axis] > 1, "several groups");
        if (grid->offset[axis])
            words_add(traits, "a launch offset along %c", 'x' + axis);
        if (grid->groups[axis] > 1)
            words_add(traits, "several groups along %c", 'x' + axis);
        if (grid->groups[axis] > MANY_GROUPS)
            words_add(traits, "over %d groups along an axis", MANY_GROUPS);
    }
}

static void add_subgroups(GHashTable *traits, const Plan *plan, const Grid *grid, uint32_t size)
{
    add_if(traits, plan->full_subgroups, "full subgroups");
    add_if(traits, plan->subgroup_size, "a required subgroup size");
    if (plan->subgroup_size) {
        size = plan->subgroup_size;
        words_add(traits, "a required subgroup size of %u", size);
    }
    if (!size)
        return;
    uint32_t group_size = grid_group_size(grid);
    add_if(traits, group_size % size, "a partial subgroup");
    add_if(traits, group_size > grid->local[0] && grid->local[0] % size,
           "rows that are not whole subgroups");
}

static void add_buffer(GHashTable *traits, const Buffer *buffer)
{
    add_if(traits, buffer->uniform, "a uniform buffer");
    add_if(traits, buffer->staged, "a staged buffer");
    add_if(traits, buffer->has_range, "a bound range");
    if (buffer_bytes(buffer) > (size_t)LARGE_BUFFER_KIB << 10)
        words_add(traits, "a buffer of over %d KiB", LARGE_BUFFER_KIB);
    words_add(traits, "the %s layout", layout_names[buffer->symbol->rule]);
}

/* Returns whether it uses subgroups. */
static bool add_opencl_c(GHashTable *traits, const Program *program)
{
    static const char *const types[] = {"char", "short", "long", "half", "float", "double"};
    size_t size;
    const char *text = g_bytes_get_data(program->code, &size);
    g_auto(SourceWords) words = source_words_read(text, size);
    g_auto(GStrv) calls = words_sorted(words.calls);
    bool uses_subgroups = false;
    for (char **call = calls; *call; call++) {
        words_add(traits, "%s()", *call);
        uses_subgroups |= strstr(*call, "sub_group") != NULL;
    }
    for (size_t n = 0; n < G_N_ELEMENTS(types); n++) {
        if (source_words_have_type(&words, types[n]))
            words_add(traits, "the type %s", types[n]);
    }
    g_auto(GStrv) options = g_strsplit(program->options ? program->options : "", " ", -1);
    for (char **option = options; *option; option++)
        add_if(traits, g_str_has_prefix(*option, "-cl-"), *option);
    return uses_subgroups;
}

/* Returns whether it uses subgroups. */
static bool add_kernel(GHashTable *traits, const Shader *shader)
{
    add_if(traits, shader->variant.split, "a split launch");
    add_if(traits, shader->program.specialization_count, "a specialisation constant");
    if (shader->program.language == LANGUAGE_OPENCL_C)
        return add_opencl_c(traits, &shader->program);
    operations_add(traits, shader->program.module);
    return shader->requirements.features & FEATURE_BIT(FEATURE_SUBGROUPS);
}

static bool has_values(const Setup *setup)
{
    for (guint n = 0; n < setup->shaders->len; n++) {
        const OwnKernel *own = g_array_index(setup->plan->steps, Step, n).own;
        for (size_t k = 0; own && k < own->program.parameter_count; k++) {
            if (own->operands[k].kind == OPERAND_LITERAL)
                return true;
        }
    }
    return setup->plan->values->len;
}

GStrv traits_find(const Setup *setup, uint32_t subgroup_size)
{
    const Plan *plan = setup->plan;
    g_autoptr(GHashTable) traits = words_new();
    add_if(traits, setup->shaders->len > 1, "several launches");
    add_if(traits, plan->queued, "a queued launch");
    add_if(traits, has_values(setup), "a value argument");
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Grid *grid = &g_array_index(plan->steps, Step, n).grid;
        add_grid(traits, grid);
        if (add_kernel(traits, setup->shaders->pdata[n]))
            add_subgroups(traits, plan, grid, subgroup_size);
    }
    for (guint n = 0; setup->shaders->len && n < plan->buffers->len; n++)
        add_buffer(traits, plan->buffers->pdata[n]);
    return words_sorted(traits);
}
