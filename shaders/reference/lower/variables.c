/* Gives each variable its place: in registers, in memory of its own, or in a bound buffer. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/reference/memory/memory.h"
#include "shaders/spirv/interface.h"

static bool has_decoration(const Lowering *lowering, const Instruction *at,
                           SpvDecoration decoration, uint32_t value)
{
    const uint32_t *words = module_decoration(lowering->module, at->result, NO_MEMBER, decoration);
    return words && *words == value;
}

static const ReferenceBinding *find_binding(Lowering *lowering, const Instruction *at,
                                            uint32_t element)
{
    const ReferenceLaunch *launch = &lowering->code->launch;
    for (size_t n = 0; n < launch->binding_count; n++) {
        const ReferenceBinding *binding = &launch->bindings[n];
        if (has_decoration(lowering, at, SpvDecorationDescriptorSet, binding->set) &&
            has_decoration(lowering, at, SpvDecorationBinding, binding->binding) &&
            binding->element == element)
            return binding;
    }
    return NULL;
}

static Variable *new_variable(Lowering *lowering, const Instruction *at, const SpirvType *type)
{
    Variable *variable = g_new(Variable, 1);
    *variable =
        (Variable){module_name(lowering->module, at->result, NO_MEMBER), at->operands[0], {type}};
    g_ptr_array_add(lowering->code->variables, variable);
    return variable;
}

static Pointer bind_buffer(Lowering *lowering, const Instruction *at, const SpirvType *block,
                           uint32_t element)
{
    const Module *module = lowering->module;
    const ReferenceBinding *binding = find_binding(lowering, at, element);
    if (!binding) {
        lower_refuse(lowering, REFERENCE_ERROR_UNSUPPORTED,
                     "the kernel uses a buffer that is not bound");
        return (Pointer){0};
    }
    Variable *variable = new_variable(lowering, at, block);
    variable->placement.is_coherent =
        module_decoration(module, at->result, NO_MEMBER, SpvDecorationCoherent) ||
        module_decoration(module, at->result, NO_MEMBER, SpvDecorationVolatile);
    variable->memory = lowering->buffers->pdata[binding->buffer];
    variable->start = binding->offset;
    variable->size = binding->size;
    variable->is_robust = lowering->code->launch.robust;
    return (Pointer){variable, variable->placement, variable->name};
}

/* An array without a length has as many buffers as are bound. */
static Pointer bind_buffers(Lowering *lowering, const Instruction *at, const SpirvType *type)
{
    if (type->kind != SPIRV_ARRAY)
        return bind_buffer(lowering, at, type, 0);
    uint32_t count = MAX(type->count, 1);
    while (!type->count && find_binding(lowering, at, count))
        count++;
    Pointer array = pointer_among(lowering, count, 0);
    array.name = module_name(lowering->module, at->result, NO_MEMBER);
    array.is_buffer_array = true;
    for (uint32_t n = 0; n < array.choice_count && !lowering->error; n++)
        array.choices[n] = bind_buffer(lowering, at, type->element, n);
    return array;
}

static void give_memory(Lowering *lowering, Variable *variable, size_t size)
{
    variable->memory = memory_new(size);
    variable->size = size;
    g_ptr_array_add(lowering->code->memories, variable->memory);
}

static void place_push_constants(Lowering *lowering, Variable *variable)
{
    const ReferenceLaunch *launch = &lowering->code->launch;
    give_memory(lowering, variable, launch->push_constant_size);
    if (variable->size)
        memcpy(variable->memory->bytes, launch->push_constants, variable->size);
}

/* Blocks alias one another, and their decorations give their layout. */
static void place_shared_block(Lowering *lowering, Variable *variable)
{
    if (!lowering->shared_blocks) {
        bool fits = lower_spend(lowering, (double)lowering->shared_bytes);
        give_memory(lowering, variable, fits ? lowering->shared_bytes : 0);
        lowering->shared_blocks = variable->memory;
    }
    variable->memory = lowering->shared_blocks;
    variable->size = (size_t)MIN(block_size(lowering->module, variable->placement.type),
                                 (double)variable->memory->size);
}

static void place_shared(Lowering *lowering, const Instruction *at, Variable *variable)
{
    const SpirvType *type = variable->placement.type;
    if (module_decoration(lowering->module, type->id, NO_MEMBER, SpvDecorationBlock)) {
        place_shared_block(lowering, variable);
    } else {
        bool fits = lower_spend(lowering, type->scalars * SHARED_UNIT);
        give_memory(lowering, variable, fits ? (size_t)type->scalars * SHARED_UNIT : 0);
        variable->placement.unit = SHARED_UNIT;
    }
    variable->placement.is_coherent = true;
    variable->memory->is_shared = true;
    /* Vulkan allows no initialiser but a null one. */
    if (at->count > 1)
        variable->memory->zeroed_size = MAX(variable->memory->zeroed_size, variable->size);
}

void lower_shared_initialisers(Lowering *lowering)
{
    for (const Instruction *at = NULL; (at = module_next(lowering->module, at, SpvOpVariable));) {
        if (at->operands[0] == SpvStorageClassWorkgroup && at->count > 1)
            lower_pointer(lowering, at->result);
    }
}

static void place_in_registers(Lowering *lowering, Variable *variable)
{
    variable->placement.unit = 1;
    variable->start = lower_registers(lowering, variable->placement.type->scalars);
    variable->size = lowering->error ? 0 : (size_t)variable->placement.type->scalars;
}

static void fill_builtin(Lowering *lowering, const Instruction *at, const Variable *variable)
{
    const uint32_t *builtin =
        module_decoration(lowering->module, at->result, NO_MEMBER, SpvDecorationBuiltIn);
    if (!builtin || !is_known_builtin(*builtin) || variable->size > 4) {
        lower_refuse(lowering, REFERENCE_ERROR_UNSUPPORTED, "the reference has no input %s",
                     variable->name ? variable->name : "of that kind");
        return;
    }
    for (size_t n = 0; n < variable->size; n++)
        lower_effect(lowering,
                     (Op){op_builtin, variable->start + n, .detail = *builtin, .number = n});
}

static void initialise(Lowering *lowering, const Instruction *at, Pointer pointer)
{
    if (at->count > 1)
        lower_store(lowering, pointer, lower_value(lowering, at->operands[1]), 0);
    else
        lower_effect(lowering, (Op){op_declare, .variable = pointer.variable});
}

Pointer lower_variable(Lowering *lowering, const Instruction *at)
{
    const SpirvType *type = lowering->code->declarations->types[at->type];
    if (!type || type->kind != SPIRV_POINTER) {
        lower_unsupported(lowering);
        return (Pointer){0};
    }
    if (type->storage == SpvStorageClassStorageBuffer || type->storage == SpvStorageClassUniform)
        return lowering->pointers[at->result] = bind_buffers(lowering, at, type->element);
    Variable *variable = new_variable(lowering, at, type->element);
    switch (variable->storage) {
    case SpvStorageClassPushConstant:
        place_push_constants(lowering, variable);
        break;
    case SpvStorageClassWorkgroup:
        place_shared(lowering, at, variable);
        break;
    case SpvStorageClassInput:
        place_in_registers(lowering, variable);
        fill_builtin(lowering, at, variable);
        break;
    case SpvStorageClassPrivate:
    case SpvStorageClassFunction:
        place_in_registers(lowering, variable);
        initialise(lowering, at, (Pointer){variable, variable->placement});
        break;
    default:
        lower_unsupported(lowering);
    }
    return lowering->pointers[at->result] =
               (Pointer){variable, variable->placement, variable->name};
}

bool lower_can_be_pointed_to(Lowering *lowering, const Instruction *at)
{
    return at->operands[0] == SpvStorageClassWorkgroup ||
           (at->operands[0] == SpvStorageClassStorageBuffer && find_binding(lowering, at, 0));
}

Pointer lower_null_pointer(Lowering *lowering, const char *name)
{
    Variable *variable = g_new(Variable, 1);
    *variable = (Variable){name, SpvStorageClassStorageBuffer};
    g_ptr_array_add(lowering->code->variables, variable);
    give_memory(lowering, variable, 0);
    return (Pointer){variable, .name = variable->name};
}

static bool is_known(Pointer pointer)
{
    return pointer.variable || pointer.choices;
}

Pointer lower_pointer(Lowering *lowering, uint32_t id)
{
    const Instruction *definition = module_definition(lowering->module, id);
    if (!is_known(lowering->pointers[id]) && definition->opcode == SpvOpVariable) {
        GArray *ops = lowering->ops;
        uint32_t cost = lowering->cost;
        lowering->ops = lowering->code->prologue;
        lower_variable(lowering, definition);
        lowering->ops = ops;
        lowering->cost = cost;
    }
    const Constant *constant = lowering->code->declarations->constants[id];
    if (constant && constant->type->kind == SPIRV_POINTER)
        lowering->pointers[id] = pointer_null(lowering, constant->type);
    if (!is_known(lowering->pointers[id]))
        lower_unsupported(lowering);
    return lowering->error ? (Pointer){0} : lowering->pointers[id];
}
