/* Operations that bring values in: constants, the launch, and the bytes of symbols. */
#include "runner/model/step.h"

static void fill(Step *step, const Run *run, uint64_t bits)
{
    uint64_t *results = step->bits;
    for (uint32_t n = 0, size = run->size; n < size; n++)
        results[n] = bits;
}

static void run_constant(Step *step, Run *run)
{
    fill(step, run, step->parameter);
    if (!scalar_info[step->kind].is_float)
        return;
    Real value = float_from_bits(step->kind, step->parameter);
    for (uint32_t n = 0; n < run->size; n++)
        step->reals[n] = value;
    memset(step->inexact, 0, run->size);
}

static void run_index(Step *step, Run *run)
{
    uint64_t *results = step->bits;
    const uint32_t *indices = run->block->indices;
    for (uint32_t n = 0, size = run->size; n < size; n++)
        results[n] = indices[n];
}

static void run_active(Step *step, Run *run)
{
    for (uint32_t n = 0; n < run->size; n++)
        step->bits[n] = !run->active || run->active[n];
}

static void run_invocations(Step *step, Run *run)
{
    fill(step, run, grid_invocations(run->block->grid));
}

static void run_grid(Step *step, Run *run)
{
    fill(step, run, G_STRUCT_MEMBER(uint32_t, run->block->grid, step->parameter));
}

static void run_coordinate(Step *step, Run *run)
{
    const Grid *grid = run->block->grid;
    uint32_t stride = 1;
    uint32_t extent = 1;
    for (unsigned axis = 0; axis <= step->parameter; axis++) {
        stride = MAX(stride * extent, 1);
        extent = MAX(grid->local[axis] * grid->groups[axis], 1);
    }
    if (extent == 1) {
        fill(step, run, 0);
        return;
    }
    /* Neighbours mostly lie in one row, so few elements need the divisions. */
    uint64_t *results = step->bits;
    const uint32_t *indices = run->block->indices;
    uint64_t row = (uint64_t)stride * extent;
    uint32_t row_start = 0;
    for (uint32_t n = 0, size = run->size; n < size; n++) {
        if (indices[n] < row_start || indices[n] - row_start >= row)
            row_start = (uint32_t)(indices[n] / row * row);
        uint32_t place = indices[n] - row_start;
        results[n] = stride == 1 ? place : place / stride;
    }
}

static void run_length(Step *step, Run *run)
{
    fill(step, run, scalar_wrap(step->kind, step->symbol->count));
}

static void add_offsets(Step *step, const Run *run, uint64_t count, uint64_t stride)
{
    const uint64_t *bases = step->inputs[0]->bits;
    const uint64_t *indices = step->inputs[1]->bits;
    for (uint32_t n = 0; n < run->size; n++) {
        step->bits[n] = bases[n] + indices[n] * stride;
        if (indices[n] >= count)
            step_set_undefined(step, run, n, UNDEFINED_INDEX);
    }
}

static void run_part_offset(Step *step, Run *run)
{
    add_offsets(step, run, step->parameter, step->stride);
}

static void run_element_offset(Step *step, Run *run)
{
    add_offsets(step, run, step->symbol->count, step->parameter);
}

static inline uint64_t load_scalar(ScalarKind kind, const uint8_t *address)
{
    if (kind != SCALAR_UINT32 && kind != SCALAR_FLOAT32 && kind != SCALAR_BOOL)
        return scalar_load(kind, address);
    uint32_t word;
    memcpy(&word, address, sizeof word);
    return kind == SCALAR_BOOL ? word != 0 : word;
}

/* An offset that is out of range is always undefined, so it is never followed. */
static void load(Step *step, const Run *run, const uint8_t *bytes)
{
    const uint64_t *offsets = step->inputs[0]->bits;
    for (uint32_t n = 0; n < run->size; n++) {
        if (!bytes)
            step_set_undefined(step, run, n, UNDEFINED_CONTENTS);
        bool known = !step_undefined(step, n);
        step->bits[n] = known ? load_scalar(step->kind, bytes + offsets[n] + step->parameter) : 0;
    }
    step_decode_floats(step, run);
}

static void run_load(Step *step, Run *run)
{
    load(step, run, step->symbol->bytes);
}

static void run_load_final(Step *step, Run *run)
{
    load(step, run, step->symbol->final_bytes);
}

const Operation source_constant = {run_constant, 1, .copies_floats = true};
const Operation source_index = {run_index, 1};
const Operation source_active = {run_active, 1};
const Operation source_invocations = {run_invocations, 1};
const Operation source_grid = {run_grid, 1};
const Operation source_coordinate = {run_coordinate, 6};
const Operation source_length = {run_length, 1};
const Operation source_part_offset = {run_part_offset, 1};
const Operation source_element_offset = {run_element_offset, 1};
const Operation source_load = {run_load, 4, .copies_floats = true};
const Operation source_load_final = {run_load_final, 4, .copies_floats = true};
