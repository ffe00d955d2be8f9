/* Atomic operations, fences and barriers. */
#include "shaders/translate/translator.h"

enum {
    RELEASING = SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |
                SpvMemorySemanticsSequentiallyConsistentMask,
    ACQUIRING = SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask |
                SpvMemorySemanticsSequentiallyConsistentMask,
    BUFFERS = SpvMemorySemanticsUniformMemoryMask,
    SHARED = SpvMemorySemanticsWorkgroupMemoryMask,
};

typedef struct {
    SpvOp opcode;
    const char *call; /* $1 is the pointer, and $2 and $3 are the last operands, in order */
    unsigned values;
    CTypeKind kind; /* how it reads integers; CTYPE_VOID if that does not matter */
    /* For floats, `call` is the operation's name, and this its result from the old $1 and $2. */
    const char *formula;
} Atomic;

static const Atomic atomics[] = {
    {SpvOpAtomicLoad, "or($1, ($T)0)", 0, CTYPE_VOID},
    {SpvOpAtomicStore, "xchg($1, $2)", 1, CTYPE_VOID},
    {SpvOpAtomicExchange, "xchg($1, $2)", 1, CTYPE_VOID},
    {SpvOpAtomicCompareExchange, "cmpxchg($1, $3, $2)", 2, CTYPE_VOID},
    {SpvOpAtomicIAdd, "add($1, $2)", 1, CTYPE_UNSIGNED},
    {SpvOpAtomicISub, "sub($1, $2)", 1, CTYPE_UNSIGNED},
    {SpvOpAtomicIIncrement, "inc($1)", 0, CTYPE_UNSIGNED},
    {SpvOpAtomicIDecrement, "dec($1)", 0, CTYPE_UNSIGNED},
    {SpvOpAtomicSMin, "min($1, $2)", 1, CTYPE_SIGNED},
    {SpvOpAtomicUMin, "min($1, $2)", 1, CTYPE_UNSIGNED},
    {SpvOpAtomicSMax, "max($1, $2)", 1, CTYPE_SIGNED},
    {SpvOpAtomicUMax, "max($1, $2)", 1, CTYPE_UNSIGNED},
    {SpvOpAtomicAnd, "and($1, $2)", 1, CTYPE_VOID},
    {SpvOpAtomicOr, "or($1, $2)", 1, CTYPE_VOID},
    {SpvOpAtomicXor, "xor($1, $2)", 1, CTYPE_VOID},
    {SpvOpAtomicFAddEXT, "add", 1, CTYPE_VOID, "$1 + $2"},
    {SpvOpAtomicFMinEXT, "min", 1, CTYPE_VOID, "fmin($1, $2)"},
    {SpvOpAtomicFMaxEXT, "max", 1, CTYPE_VOID, "fmax($1, $2)"},
};

static const char *fence_flags(uint32_t semantics)
{
    if (!(semantics & BUFFERS))
        return "CLK_LOCAL_MEM_FENCE";
    return semantics & SHARED ? "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE"
                              : "CLK_GLOBAL_MEM_FENCE";
}

static bool spans_groups(SpvScope scope, uint32_t semantics)
{
    return semantics & BUFFERS && scope != SpvScopeWorkgroup && scope != SpvScopeSubgroup &&
           scope != SpvScopeInvocation;
}

static void emit_fence(Translator *translator, SpvScope scope, uint32_t semantics)
{
    const char *flags = fence_flags(semantics);
    unsigned abilities = translator->abilities;
    if (!(semantics & (BUFFERS | SHARED)))
        return;
    if (!spans_groups(scope, semantics) || !(abilities & (HAS_PTX | HAS_SCOPES)))
        emit_line(translator, "mem_fence(%s);", flags);
    else if (abilities & HAS_PTX)
        emit_line(translator, "ptx_device_fence();");
    else if (abilities & HAS_DEVICE_FENCE)
        emit_line(translator, "atomic_work_item_fence(%s, memory_order_acq_rel, %s);", flags,
                  "memory_scope_device");
    else
        translator_refuse(translator, "a memory barrier between groups needs "
                                      "__opencl_c_atomic_scope_device and _order_acq_rel");
}

static void emit_subgroup_barrier(Translator *translator, uint32_t semantics)
{
    if (translator->abilities & HAS_PTX_SUBGROUPS)
        emit_line(translator, "ptx_converge(%s);", subgroup_lanes(translator));
    else if (translator->abilities & HAS_SUBGROUPS && !translator->divergent)
        emit_line(translator, "sub_group_barrier(%s);", fence_flags(semantics));
    else
        translator_refuse(translator, "OpenCL C has no subgroupBarrier where part of a subgroup "
                                      "may be absent: in a branch or loop, or after a return");
}

static void emit_barrier(Translator *translator, const Instruction *instruction)
{
    SpvScope execution = literal_bits(translator, instruction, 0);
    uint32_t semantics = literal_bits(translator, instruction, 2);
    SpvScope memory = literal_bits(translator, instruction, 1);
    bool is_wide = spans_groups(memory, semantics);
    emit_pending(translator);
    if (is_wide)
        emit_fence(translator, memory, semantics);
    /* GLSL orders buffers with a memory barrier before barrier(), OpenCL in the barrier itself. */
    uint32_t ordered = semantics | SHARED | (translator->fences_buffers ? BUFFERS : 0);
    if (execution == SpvScopeWorkgroup)
        emit_line(translator, "barrier(%s);", fence_flags(ordered));
    else if (execution == SpvScopeSubgroup)
        emit_subgroup_barrier(translator, ordered);
    else
        translator_refuse_instruction(translator, instruction);
    if (is_wide)
        emit_fence(translator, memory, semantics);
}

static Operand reinterpret(Translator *translator, Operand operand, const CType *type)
{
    if (operand.type->kind != CTYPE_FLOAT && type->kind != CTYPE_FLOAT)
        return operand_as(translator, operand, type->kind);
    return (Operand){operand_expand(translator, "as_$T($1)", type, &operand), type};
}

static const char *integer_function(Translator *translator, const char *call, const CType *type,
                                    const Operand *operands)
{
    return translator_format(translator, "%s_%s", type->bits == 64 ? "atom" : "atomic",
                             operand_expand(translator, call, type, operands));
}

/* Each of these three gives the old value, in an expression that may be yet to evaluate. */

static Operand call_on_integer(Translator *translator, const Instruction *instruction,
                               const Atomic *atomic, const CType *type)
{
    Operand operands[3] = {{memory_atomic_pointer(translator, instruction->operands[0], type)}};
    const uint32_t *values = instruction->operands + instruction->count - atomic->values;
    for (unsigned i = 0; i < atomic->values; i++)
        operands[1 + i] = reinterpret(translator, operand_take(translator, values[i]), type);
    emit_pending(translator);
    return (Operand){integer_function(translator, atomic->call, type, operands), type};
}

/* Through cl_ext_float_atomics. It has no text if the device lacks this operation. */
static Operand call_on_float(Translator *translator, const Instruction *instruction,
                             const Atomic *atomic, const CType *type)
{
    uint32_t pointer = instruction->operands[0];
    bool is_local = ctype_of(translator, pointer)->storage == SpvStorageClassWorkgroup;
    const char *space = is_local ? "local" : "global";
    const char *feature =
        translator_format(translator, "__opencl_c_ext_fp%u_%s_atomic_%s", type->bits, space,
                          atomic->opcode == SpvOpAtomicFAddEXT ? "add" : "min_max");
    if (!(translator->abilities & HAS_DEVICE_FENCE) || !dialect_lists(translator->dialect, feature))
        return (Operand){0};
    const char *address = memory_atomic_pointer(translator, pointer, type);
    Operand value = operand_take(translator, instruction->operands[3]);
    emit_pending(translator);
    return (Operand){translator_format(translator,
                                       "atomic_fetch_%s_explicit((volatile %s atomic_%s *)%s, %s, "
                                       "memory_order_relaxed, memory_scope_%s)",
                                       atomic->call, space, ctype_name(translator, type), address,
                                       value.text, is_local ? "work_group" : "device"),
                     type};
}

/* The first guess is zero, since a plain load would race. */
static Operand loop_on_float(Translator *translator, const Instruction *instruction,
                             const Atomic *atomic, const CType *type)
{
    const CType *word = ctype_with_kind(translator, type, CTYPE_UNSIGNED);
    const char *address = memory_atomic_pointer(translator, instruction->operands[0], word);
    Operand value = operand_pin(translator, operand_take(translator, instruction->operands[3]));
    emit_pending(translator);
    Operand guess = operand_declare(translator, word);
    Operand seen = operand_declare(translator, word);
    const char *pointer = identifier_for_local(translator, "target");
    Operand pair[] = {reinterpret(translator, guess, type), value};
    Operand result = {operand_expand(translator, atomic->formula, type, pair), type};
    Operand exchange[] = {{pointer}, guess, reinterpret(translator, result, word)};
    const char *lanes = subgroup_note_lanes(translator);
    emit_line(translator, "volatile %s %s *%s = %s;",
              ctype_of(translator, instruction->operands[0])->storage == SpvStorageClassWorkgroup
                  ? "local"
                  : "global",
              ctype_name(translator, word), pointer, address);
    emit_line(translator, "for (%s = 0; (%s = %s) != %s;)", guess.text, seen.text,
              integer_function(translator, "cmpxchg($1, $2, $3)", word, exchange), guess.text);
    emit_line(translator, "    %s = %s;", guess.text, seen.text);
    subgroup_meet(translator, lanes);
    return seen;
}

/* OpenCL C 1.2's atomic functions are relaxed, so fences give the ordering. */
static void emit_operation_on(Translator *translator, const Instruction *instruction,
                              const Atomic *atomic)
{
    const CType *stored = ctype_of(translator, instruction->operands[0])->element;
    if (!ctype_is_scalar(stored) || stored->bits < 32 ||
        (atomic->formula && stored->kind != CTYPE_FLOAT)) {
        translator_refuse_instruction(translator, instruction);
        return;
    }
    if (stored->bits == 64) {
        enable_extension(translator, "cl_khr_int64_base_atomics");
        enable_extension(translator, "cl_khr_int64_extended_atomics");
    }
    const CType *type = ctype_with_kind(translator, stored,
                                        atomic->kind != CTYPE_VOID     ? atomic->kind
                                        : stored->kind == CTYPE_SIGNED ? CTYPE_SIGNED
                                                                       : CTYPE_UNSIGNED);
    SpvScope scope = literal_bits(translator, instruction, 1);
    uint32_t semantics = literal_bits(translator, instruction, 2);
    if (semantics & RELEASING) {
        emit_pending(translator);
        emit_fence(translator, scope, semantics);
    }
    Operand old = atomic->formula ? call_on_float(translator, instruction, atomic, stored)
                                  : call_on_integer(translator, instruction, atomic, type);
    bool is_call = old.text;
    if (!is_call)
        old = loop_on_float(translator, instruction, atomic, stored);
    if (translator->ids[instruction->result].uses)
        result_pin(translator, instruction->result, reinterpret(translator, old, stored).text);
    else if (is_call)
        emit_line(translator, "%s;", old.text);
    if (semantics & ACQUIRING)
        emit_fence(translator, scope, semantics);
}

bool emit_atomic(Translator *translator, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpControlBarrier) {
        emit_barrier(translator, instruction);
        return true;
    }
    if (instruction->opcode == SpvOpMemoryBarrier) {
        emit_pending(translator);
        emit_fence(translator, literal_bits(translator, instruction, 0),
                   literal_bits(translator, instruction, 1));
        return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(atomics); i++) {
        if (atomics[i].opcode == instruction->opcode) {
            emit_operation_on(translator, instruction, &atomics[i]);
            return true;
        }
    }
    return false;
}
