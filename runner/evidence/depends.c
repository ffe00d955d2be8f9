#include "runner/evidence/depends.h"

#include <string.h>

static void add_bytes(GChecksum *digest, const void *bytes, size_t size)
{
    g_checksum_update(digest, bytes, (gssize)size);
}

static void add_symbol(GChecksum *digest, const Symbol *symbol, const uint8_t *bytes)
{
    add_bytes(digest, bytes, layout_extent(symbol->type, symbol->rule).size);
}

static void add_literals(GChecksum *digest, const OwnKernel *kernel)
{
    for (size_t n = 0; kernel && n < kernel->program.parameter_count; n++) {
        const Operand *operand = &kernel->operands[n];
        if (operand->kind == OPERAND_LITERAL)
            add_bytes(digest, operand->bytes, layout_extent(operand->type, LAYOUT_STD430).size);
    }
}

/* Poison is left out, since it changes from round to round. */
static void add_contents(GChecksum *digest, const Memory *memory)
{
    const Buffer *buffer = memory->buffer;
    const Symbol *symbol = buffer->symbol;
    g_autofree bool *given = contents_coverage(&buffer->init, symbol->type);
    add_bytes(digest, &symbol->count, sizeof symbol->count);
    for (uint32_t index = 0; contents_are_given(&buffer->init) && index < symbol->count; index++) {
        for (uint32_t n = 0; n < symbol->type->scalar_count; n++) {
            const Slot *slot = &buffer->slots[n];
            if (given[n])
                add_bytes(digest, memory_initial(memory, index) + slot->offset,
                          scalar_info[slot->kind].size);
        }
    }
}

static json_t *digest_inputs(const Plan *plan, const GArray *memories)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    for (guint n = 0; n < plan->constants->len; n++) {
        const Symbol *symbol = g_array_index(plan->constants, Declaration, n).symbol;
        add_symbol(digest, symbol, symbol->bytes);
    }
    for (guint n = 0; n < plan->steps->len; n++) {
        const Step *step = &g_array_index(plan->steps, Step, n);
        add_bytes(digest, &step->grid, sizeof step->grid);
        for (guint k = 0; k < plan->values->len; k++)
            add_symbol(digest, g_array_index(plan->values, Declaration, k).symbol, step->values[k]);
        add_literals(digest, step->own);
    }
    for (guint n = 0; n < plan->buffers->len; n++)
        add_contents(digest, &g_array_index(memories, Memory, n));
    return json_string(g_checksum_get_string(digest));
}

static bool mentions(const Program *program, const char *word)
{
    size_t size;
    const char *text = g_bytes_get_data(program->code, &size);
    return program->language == LANGUAGE_OPENCL_C && memmem(text, size, word, strlen(word));
}

static bool uses_atomics(const Program *program)
{
    if (program->language != LANGUAGE_SPIRV)
        return mentions(program, "atomic_") || mentions(program, "atom_");
    const Module *module = program->module;
    for (unsigned n = 0; n < module->count; n++) {
        if (opcode_is_atomic(module->instructions[n].opcode))
            return true;
    }
    return false;
}

/* Only the last step's are recorded, so for the others the device's own word has to do. */
static json_t *digest_subgroups(const Setup *setup, const GArray *memories)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA1);
    if (setup_records_lanes(setup)) {
        const Memory *record = &g_array_index(memories, Memory, memories->len - 1);
        add_bytes(digest, memory_final(record, 0), record->bytes);
    } else {
        const DeviceInfo *device = setup->facts.device;
        add_bytes(digest, device->driver, strlen(device->driver));
        add_bytes(digest, &device->limits[LIMIT_SUBGROUP_SIZE], sizeof *device->limits);
    }
    return json_string(g_checksum_get_string(digest));
}

json_t *depends_describe(const Setup *setup, const GArray *memories)
{
    json_t *depends = json_pack("{so}", "inputs", digest_inputs(setup->plan, memories));
    bool subgroups = false;
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        subgroups |= shader->requirements.features & FEATURE_BIT(FEATURE_SUBGROUPS) ||
                     mentions(&shader->program, "sub_group_");
        if (uses_atomics(&shader->program))
            json_object_set_new(depends, "ordering", json_true());
    }
    if (subgroups)
        json_object_set_new(depends, "subgroups", digest_subgroups(setup, memories));
    return depends;
}
