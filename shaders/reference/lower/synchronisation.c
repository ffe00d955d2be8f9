/* Atomics, fences and barriers. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/numbers.h"

static Scope scope_operand(Lowering *lowering, unsigned n)
{
    switch (lower_constant_operand(lowering, n)) {
    case SpvScopeInvocation:
        return SCOPE_INVOCATION;
    case SpvScopeSubgroup:
        return SCOPE_SUBGROUP;
    case SpvScopeWorkgroup:
        return SCOPE_WORKGROUP;
    default:
        return SCOPE_DEVICE;
    }
}

/* Takes only these directions from the semantics. */
static void fence(Lowering *lowering, Scope scope, uint64_t semantics, uint64_t directions)
{
    uint64_t storage = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsWorkgroupMemoryMask;
    if (semantics &
        (SpvMemorySemanticsAcquireReleaseMask | SpvMemorySemanticsSequentiallyConsistentMask))
        semantics |= SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask;
    if (semantics & directions && scope != SCOPE_INVOCATION)
        lower_effect(lowering,
                     (Op){op_fence, .detail = scope, .number = semantics & (directions | storage)});
}

static void memory_barrier(Lowering *lowering, unsigned first)
{
    Scope scope = scope_operand(lowering, first);
    fence(lowering, scope, lower_constant_operand(lowering, first + 1),
          SpvMemorySemanticsAcquireMask | SpvMemorySemanticsReleaseMask);
}

static Reg atomic_operand(Lowering *lowering, unsigned width)
{
    switch (lowering->at->opcode) {
    case SpvOpAtomicLoad:
        return 0;
    case SpvOpAtomicIIncrement:
        return lower_constant(lowering, 1);
    case SpvOpAtomicIDecrement:
        return lower_constant(lowering, width_mask(width));
    case SpvOpAtomicISub:
        return lower_integer(lowering, SpvOpSNegate, width,
                             scalar_at(lower_operand(lowering, 3), 0), 0);
    case SpvOpAtomicCompareExchange:
        return scalar_at(lower_operand(lowering, 4), 0);
    default:
        return scalar_at(lower_operand(lowering, 3), 0);
    }
}

/* `function` is for arithmetic on floats. */
static void atomic(Lowering *lowering, Combiner combiner, const FloatFunction *function)
{
    const Instruction *at = lowering->at;
    Pointer pointer = lower_pointer(lowering, at->operands[0]);
    if (!pointer.variable || !pointer.variable->memory ||
        !spirv_is_scalar(pointer.placement.type)) {
        lower_unsupported(lowering);
        return;
    }
    Site site = {.atomic = combiner,
                 .scope = scope_operand(lowering, 1),
                 .writes = combiner != COMBINE_LOAD,
                 .is_coherent = true,
                 .is_store = at->opcode == SpvOpAtomicStore,
                 .is_unused = !lowering->is_used[at->result]};
    uint64_t semantics = lower_constant_operand(lowering, 2);
    Op op = lower_addressed(lowering, pointer, site);
    op.run = op_atomic;
    op.function = function;
    if (function && !op.is_float)
        lower_unsupported(lowering);
    op.operands[1] = atomic_operand(lowering, op.width);
    if (combiner == COMBINE_COMPARE_EXCHANGE)
        op.operands[2] = scalar_at(lower_operand(lowering, 5), 0);
    fence(lowering, site.scope, semantics, SpvMemorySemanticsReleaseMask);
    Reg old = lower_op(lowering, op);
    fence(lowering, site.scope, semantics, SpvMemorySemanticsAcquireMask);
    if (at->result)
        scalar_set(lower_result(lowering), 0, old);
    lowering->code->has_atomics = true;
}

bool lower_synchronisation(Lowering *lowering)
{
    static const Combiner combiners[] = {
        [SpvOpAtomicLoad] = COMBINE_LOAD,
        [SpvOpAtomicStore] = COMBINE_EXCHANGE,
        [SpvOpAtomicExchange] = COMBINE_EXCHANGE,
        [SpvOpAtomicCompareExchange] = COMBINE_COMPARE_EXCHANGE,
        [SpvOpAtomicIIncrement] = COMBINE_ADD,
        [SpvOpAtomicIDecrement] = COMBINE_ADD,
        [SpvOpAtomicIAdd] = COMBINE_ADD,
        [SpvOpAtomicISub] = COMBINE_ADD,
        [SpvOpAtomicSMin] = COMBINE_SIGNED_MIN,
        [SpvOpAtomicUMin] = COMBINE_UNSIGNED_MIN,
        [SpvOpAtomicSMax] = COMBINE_SIGNED_MAX,
        [SpvOpAtomicUMax] = COMBINE_UNSIGNED_MAX,
        [SpvOpAtomicAnd] = COMBINE_AND,
        [SpvOpAtomicOr] = COMBINE_OR,
        [SpvOpAtomicXor] = COMBINE_XOR,
    };
    SpvOp opcode = lowering->at->opcode;
    if (opcode < G_N_ELEMENTS(combiners) && combiners[opcode]) {
        atomic(lowering, combiners[opcode], NULL);
    } else if (opcode == SpvOpAtomicFAddEXT) {
        atomic(lowering, COMBINE_FLOAT_ADD, float_function(SpvOpFAdd));
    } else if (opcode == SpvOpAtomicFMinEXT) {
        atomic(lowering, COMBINE_FLOAT_MIN, float_glsl_function(GLSLstd450FMin));
    } else if (opcode == SpvOpAtomicFMaxEXT) {
        atomic(lowering, COMBINE_FLOAT_MAX, float_glsl_function(GLSLstd450FMax));
    } else if (opcode == SpvOpMemoryBarrier) {
        memory_barrier(lowering, 0);
    } else if (opcode == SpvOpControlBarrier) {
        memory_barrier(lowering, 1);
        lower_effect(lowering, (Op){op_barrier, .detail = scope_operand(lowering, 0)});
    } else {
        return false;
    }
    return true;
}
