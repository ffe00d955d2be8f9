/* Registers, constants, sites and operations, as they are added to the code. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/assembly.h"

enum {
    MAX_REGISTER_LANES = 1 << 24
};

static const SpirvType no_type = {SPIRV_VOID};

void lower_refuse(Lowering *lowering, ReferenceError code, const char *format, ...)
{
    if (lowering->error)
        return;
    va_list arguments;
    va_start(arguments, format);
    lowering->error = g_error_new_valist(REFERENCE_ERROR, code, format, arguments);
    va_end(arguments);
    if (lowering->source.file)
        g_prefix_error(&lowering->error, "%s:%u: ", lowering->source.file, lowering->source.line);
}

void lower_unsupported(Lowering *lowering)
{
    if (lowering->error)
        return;
    g_autofree char *assembly = module_describe(lowering->module, lowering->at);
    lower_refuse(lowering, REFERENCE_ERROR_UNSUPPORTED, "the reference cannot execute %s",
                 assembly);
}

static void refuse_size(Lowering *lowering)
{
    lower_refuse(lowering, REFERENCE_ERROR_LIMIT, "the kernel is too large for the reference");
}

bool lower_spend(Lowering *lowering, double amount)
{
    if (amount > (double)lowering->budget)
        refuse_size(lowering);
    else
        lowering->budget -= (int64_t)amount;
    return !lowering->error;
}

uint32_t lower_new_site(Lowering *lowering, Site site)
{
    if (lowering->sites->len >> SITE_BITS)
        refuse_size(lowering);
    if (!lower_spend(lowering, 8))
        return 0;
    site.code = lowering->code;
    site.source = lowering->source;
    g_array_append_val(lowering->sites, site);
    return lowering->sites->len - 1;
}

uint32_t lower_site(Lowering *lowering)
{
    if (!lowering->plain_site)
        lowering->plain_site = lower_new_site(lowering, (Site){0});
    return lowering->plain_site;
}

Reg lower_registers(Lowering *lowering, double count)
{
    GArray *constants = lowering->code->constants;
    Reg first = constants->len;
    if ((first + count) * lowering->code->lane_count > MAX_REGISTER_LANES)
        refuse_size(lowering);
    if (!lower_spend(lowering, count * 4))
        return 0;
    g_array_set_size(constants, first + (unsigned)count);
    return first;
}

static void *allocate(Lowering *lowering, size_t size)
{
    void *memory = g_malloc0(size);
    g_ptr_array_add(lowering->allocations, memory);
    return memory;
}

Reg lower_constant(Lowering *lowering, uint64_t bits)
{
    Reg reg = GPOINTER_TO_UINT(g_hash_table_lookup(lowering->constants, &bits));
    if (reg || !bits || !(reg = lower_registers(lowering, 1)))
        return reg;
    uint64_t *key = allocate(lowering, sizeof *key);
    *key = g_array_index(lowering->code->constants, uint64_t, reg) = bits;
    g_hash_table_insert(lowering->constants, key, GUINT_TO_POINTER(reg));
    return reg;
}

/* Roughly in proportion to the time that it takes. */
static unsigned cost_of(Handler *handler)
{
    static const struct {
        Handler *handler;
        unsigned cost;
    } costs[] = {
        {op_float, 50},
        {op_float_compare, 25},
        {op_float_convert, 40},
        {op_float_from_integer, 15},
        {op_float_to_integer, 20},
        {op_load, 20},
        {op_store, 20},
        {op_atomic, 120},
        {op_fence, 10},
        {op_barrier, 20},
        {op_subgroup, 20},
        {op_rotate, 20},
        {op_matrix_element, 20},
        {op_subgroup_arithmetic, 80},
        {op_read, 6},
        {op_write, 6},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(costs); n++) {
        if (costs[n].handler == handler)
            return costs[n].cost;
    }
    return 1;
}

void lower_effect(Lowering *lowering, Op op)
{
    op.site = op.site ? op.site : lower_site(lowering);
    op.width = CLAMP(op.width, 1, 64);
    op.result_width = op.result_width ? MIN(op.result_width, 64) : op.width;
    op.operand_count = MAX_OPERANDS;
    while (op.operand_count && !op.operands[op.operand_count - 1])
        op.operand_count--;
    if (!lower_spend(lowering, 8))
        return;
    g_array_append_val(lowering->ops, op);
    lowering->cost += cost_of(op.run);
}

Reg lower_op(Lowering *lowering, Op op)
{
    op.result = lower_registers(lowering, 1);
    lower_effect(lowering, op);
    return op.result;
}

Value lower_new_value(Lowering *lowering, const SpirvType *type)
{
    if (!type)
        lower_unsupported(lowering);
    if (!type || !lower_spend(lowering, type->scalars + 1))
        return (Value){&no_type};
    uint32_t count = (uint32_t)type->scalars;
    return (Value){type, allocate(lowering, count * sizeof(Reg)), count};
}

Value lower_temporary(Lowering *lowering, const SpirvType *type)
{
    Value value = lower_new_value(lowering, type);
    for (uint32_t n = 0; n < value.count; n++)
        value.registers[n] = lower_registers(lowering, 1);
    return value;
}

void lower_assign(Lowering *lowering, Value target, Value source)
{
    for (uint32_t n = 0; n < target.count && !lowering->error; n++)
        lower_effect(lowering, (Op){op_copy, target.registers[n], {scalar_at(source, n)}});
}

static void flatten(Lowering *lowering, const Constant *constant, Value value, uint32_t *next)
{
    if (!spirv_is_scalar(constant->type) && constant->type->kind != SPIRV_POINTER) {
        for (uint32_t n = 0; n < constant->type->count && lower_spend(lowering, 1); n++) {
            Constant part = constant_part(constant, n);
            flatten(lowering, &part, value, next);
        }
        return;
    }
    scalar_set(value, (*next)++,
               constant->is_undefined
                   ? lower_taint_if(lowering, 0, lower_constant(lowering, 1), CAUSE_UNDEF)
                   : lower_constant(lowering, constant->bits));
}

Value lower_value(Lowering *lowering, uint32_t id)
{
    const Constant *constant = lowering->code->declarations->constants[id];
    if (constant) {
        Value value = lower_new_value(lowering, constant->type);
        flatten(lowering, constant, value, &(uint32_t){0});
        return value;
    }
    const SpirvType *type = id ? declarations_type_of(lowering->code->declarations, id) : NULL;
    if (type && type->kind == SPIRV_POINTER)
        return pointer_to_value(lowering, id);
    if (lowering->values[id].type)
        return lowering->values[id];
    lower_unsupported(lowering);
    return (Value){&no_type};
}

/* 0 is the id of nothing. */
static uint32_t operand_id(const Lowering *lowering, unsigned n)
{
    const Instruction *at = lowering->at;
    return n < at->count && at->is_id[n] ? at->operands[n] : 0;
}

Value lower_operand(Lowering *lowering, unsigned n)
{
    return lower_value(lowering, operand_id(lowering, n));
}

uint64_t lower_constant_operand(Lowering *lowering, unsigned n)
{
    const Constant *constant = lowering->code->declarations->constants[operand_id(lowering, n)];
    if (!constant)
        lower_unsupported(lowering);
    return constant ? constant->bits : 0;
}

Value lower_result(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    return lowering->values[at->result] =
               lower_new_value(lowering, lowering->code->declarations->types[at->type]);
}
