#include "runner/launch/memory.h"

#include <string.h>

enum {
    GUARD_BYTES = 4096,
    MAX_GUARD_BYTES = 1 << 20,
};

static const uint64_t max_case_bytes = (uint64_t)2 << 30;

uint64_t memory_alignment(const DeviceInfo *device, bool uniform)
{
    return MAX(device->limits[uniform ? LIMIT_UNIFORM_ALIGNMENT : LIMIT_STORAGE_ALIGNMENT], 1);
}

/* Sets the guard bands around `bytes`, and binds the elements with the second one if it can. */
static void place(Memory *memory, const Setup *setup, bool exact)
{
    const DeviceInfo *device = setup->facts.device;
    JobBuffer *shape = &memory->shape;
    uint64_t alignment = memory_alignment(device, shape->uniform);
    memory->start = (GUARD_BYTES + alignment - 1) / alignment * alignment;
    /* The usual overrun is an element for each invocation; beyond the band it would be a crash. */
    size_t reach = memory->stride * grid_invocations(&plan_last_step(setup->plan)->grid);
    size_t band = MIN(reach - MIN(reach, memory->bytes), MAX_GUARD_BYTES) + GUARD_BYTES;
    band += -(memory->bytes + band) % sizeof(uint32_t);
    shape->size = memory->start + memory->bytes + band;
    shape->bound_offset = memory->start;
    exact |= memory->bytes + band > device->limits[LIMIT_MAX_STORAGE_BYTES];
    shape->bound_size = memory->bytes + (exact ? 0 : band);
}

static Memory buffer_memory(const Setup *setup, unsigned index)
{
    const Buffer *buffer = setup->plan->buffers->pdata[index];
    Memory memory = {
        .name = buffer->symbol->name,
        .buffer = buffer,
        .shape = {.name = buffer->symbol->name,
                  .uniform = buffer->uniform,
                  .staged = buffer->staged,
                  .addressed = buffer->addressed,
                  .indirect = buffer->indirect},
        .bytes = buffer_bytes(buffer),
        .stride = buffer->stride,
    };
    place(&memory, setup,
          buffer->uniform || setup->plan->robust || setup_access(setup, index) & ACCESS_MEASURES);
    if (buffer->has_range) {
        memory.shape.bound_offset += buffer->range_first * memory.stride;
        memory.shape.bound_size = buffer->range_count * memory.stride;
    }
    return memory;
}

static void memory_clear(gpointer data)
{
    Memory *memory = data;
    g_free(memory->initial);
    g_free(memory->kept);
}

GArray *memories_plan(const Setup *setup)
{
    GArray *memories = g_array_new(false, false, sizeof(Memory));
    g_array_set_clear_func(memories, memory_clear);
    for (guint n = 0; n < setup->plan->buffers->len; n++) {
        Memory memory = buffer_memory(setup, n);
        g_array_append_val(memories, memory);
    }
    if (setup_records_lanes(setup)) {
        size_t invocations = grid_invocations(&plan_last_step(setup->plan)->grid);
        Memory memory = {"the record of subgroups", .bytes = invocations * sizeof(Lane),
                         .stride = sizeof(Lane)};
        place(&memory, setup, false);
        g_array_append_val(memories, memory);
    }
    return memories;
}

static const Snippet *place_of(const Memory *memory, const Plan *plan)
{
    return memory->buffer ? memory->buffer->name : &plan->place;
}

static uint8_t *allocate(const Memory *memory, size_t size, const Plan *plan, GError **error)
{
    uint8_t *bytes = g_try_malloc(size);
    if (!bytes)
        snippet_fail(place_of(memory, plan), error, SPEC_ERROR_LIMIT,
                     "no memory for the %zu bytes of %s", size, memory->name);
    return bytes;
}

static size_t initial_size(const Memory *memory)
{
    return memory->repeats ? POISON_PERIOD + MAX(INITIAL_WINDOW, memory->stride)
                           : memory->shape.size;
}

bool memories_allocate(GArray *memories, const Plan *plan, GError **error)
{
    uint64_t total = 0;
    for (guint n = 0; n < memories->len; n++) {
        Memory *memory = &g_array_index(memories, Memory, n);
        const Buffer *buffer = memory->buffer;
        total += memory->bytes;
        if (total > max_case_bytes)
            return snippet_fail(place_of(memory, plan), error, SPEC_ERROR_LIMIT,
                                "the buffers take more than the limit of 2 GiB");
        memory->repeats = !buffer || (!contents_are_given(&buffer->init) &&
                                      !scope_reads(plan->scope, buffer->symbol));
        memory->initial = allocate(memory, initial_size(memory), plan, error);
        if (!memory->initial)
            return false;
        if (!memory->repeats)
            buffer->symbol->bytes = memory_initial(memory, 0);
    }
    return true;
}

static void tile(uint8_t *bytes, size_t size, const uint8_t *pattern, size_t period)
{
    for (size_t at = 0; at < size; at += period)
        memcpy(bytes + at, pattern, MIN(period, size - at));
}

void memory_copy_initial(const Memory *memory, uint8_t *bytes)
{
    size_t size = memory->shape.size;
    tile(bytes, size, memory->initial, memory->repeats ? POISON_PERIOD : size);
}

uint8_t *memory_map_poison(const Memory *memory, const Plan *plan)
{
    const Buffer *buffer = memory->buffer;
    if (!buffer || scope_reads(plan->scope, buffer->symbol))
        return NULL;
    const Type *type = buffer->symbol->type;
    g_autofree bool *is_given = contents_coverage(&buffer->init, type);
    if (!memchr(is_given, false, type->scalar_count))
        return NULL;
    g_autofree uint8_t *element = g_malloc0(memory->stride);
    for (uint32_t n = 0; n < type->scalar_count; n++)
        memset(element + buffer->slots[n].offset, !is_given[n],
               scalar_info[buffer->slots[n].kind].size);
    uint8_t *map = g_malloc0(memory->shape.size);
    tile(map + memory->start, memory->bytes, element, memory->stride);
    return map;
}

void memory_set_final(Memory *memory, const uint8_t *bytes)
{
    memory->final = bytes;
    if (memory->buffer)
        memory->buffer->symbol->final_bytes = bytes ? memory_final(memory, 0) : NULL;
}

bool memory_keep(Memory *memory, const Plan *plan, GError **error)
{
    if (!memory->kept && !(memory->kept = allocate(memory, memory->shape.size, plan, error)))
        return false;
    if (memory->final)
        memmove(memory->kept, memory->final, memory->shape.size);
    else
        memory_copy_initial(memory, memory->kept);
    memory_set_final(memory, memory->kept);
    return true;
}

/*
 * Every byte is from 0x61 to 0x7b, with the top bit set in odd rounds. Read as a float of any width
 * that is finite and large, and it changes sign between rounds.
 */
static void poison(const Memory *memory, unsigned index, unsigned round)
{
    uint8_t pattern[POISON_PERIOD];
    uint32_t state = 0x9e3779b9u * (index + 1) + round;
    for (size_t n = 0; n < sizeof pattern; n++) {
        state = state * 1664525u + 1013904223u;
        pattern[n] = (uint8_t)(0x61 + (state >> 16) % 27 + round % 2 * 0x80);
    }
    if (round == PLAIN_POISON_ROUND)
        memset(pattern, 0x6b, sizeof pattern);
    tile(memory->initial, initial_size(memory), pattern, sizeof pattern);
}

static bool fill_part(const Memory *memory, const Part *part, const Block *block, GError **error)
{
    const Column *columns = formula_evaluate(part->formula, block, NULL, error);
    for (uint32_t n = 0; columns && n < part->scalar_count; n++) {
        Slot slot = memory->buffer->slots[part->first_scalar + n];
        for (uint32_t k = 0; k < block->size; k++) {
            if (columns[n].undefined &&
                !formula_defined(part->formula, &columns[n], block, k, error))
                return false;
            uint8_t *element = (uint8_t *)memory_initial(memory, block->indices[k]);
            scalar_store(slot.kind, element + slot.offset, columns[n].bits[k]);
        }
    }
    return columns;
}

static bool fill_contents(const Memory *memory, const Grid *grid, GError **error)
{
    /* These may be of another type than the buffer's, and so have contents in its padding. */
    const Elements *ready = &memory->buffer->init.elements;
    if (ready->size) {
        tile(memory->initial + memory->start, memory->bytes, ready->bytes, ready->size);
        return true;
    }
    const GArray *parts = memory->buffer->init.parts;
    g_autoptr(Walk) walk = walk_new(memory->buffer->symbol->count, grid, NULL);
    for (const Block *block; parts->len && (block = walk_next(walk));) {
        for (guint n = 0; n < parts->len; n++) {
            if (!fill_part(memory, &g_array_index(parts, Part, n), block, error))
                return false;
        }
    }
    return true;
}

bool memories_fill(GArray *memories, const Grid *grid, unsigned round, GError **error)
{
    for (guint n = 0; n < memories->len; n++) {
        Memory *memory = &g_array_index(memories, Memory, n);
        memory_set_final(memory, NULL);
        poison(memory, n, round);
        if (memory->buffer && !fill_contents(memory, grid, error))
            return false;
    }
    return true;
}

static bool is_unchanged(const Memory *memory, size_t from, size_t to)
{
    for (size_t at = from; at < to; at += INITIAL_WINDOW) {
        if (memcmp(memory_initial_at(memory, at), memory->final + at,
                   MIN(to - at, INITIAL_WINDOW)) != 0)
            return false;
    }
    return true;
}

char *memory_check_guards(const Memory *memory)
{
    if (!is_unchanged(memory, memory->start + memory->bytes, memory->shape.size)) {
        size_t last = memory->shape.size - 1;
        while (is_unchanged(memory, last, last + 1))
            last--;
        size_t offset = last - memory->start;
        return g_strdup_printf("written past its %zu elements, into the guard band up to byte %zu; "
                               "a count of at least %zu would have served",
                               memory->bytes / memory->stride, offset, offset / memory->stride + 1);
    }
    if (is_unchanged(memory, 0, memory->start))
        return NULL;
    size_t first = 0;
    while (is_unchanged(memory, first, first + 1))
        first++;
    return g_strdup_printf("written %zu bytes before its start, in the guard band",
                           memory->start - first);
}
