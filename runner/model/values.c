/* Makes steps, values and errors. */
#include "runner/model/compiler.h"

/* Steps, their inputs and the scalars of values all count. */
enum {
    MAX_SIZE = 1 << 20
};

void *fail(Compiler *compiler, ModelError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!compiler->error)
        compiler->error = g_error_new_valist(MODEL_ERROR, (int)code, format, arguments);
    va_end(arguments);
    return NULL;
}

void *fail_unknown(Compiler *compiler, const char *what, const char *name, GPtrArray *candidates)
{
    g_ptr_array_add(candidates, NULL);
    const char *nearest = nearest_word(name, (const char *const *)candidates->pdata);
    g_ptr_array_unref(candidates);
    if (nearest)
        return fail(compiler, MODEL_ERROR_NAME, "%s '%s'; did you mean '%s'?", what, name, nearest);
    return fail(compiler, MODEL_ERROR_NAME, "%s '%s'", what, name);
}

void *compiler_own(Compiler *compiler, void *allocation)
{
    g_ptr_array_add(compiler->allocations, allocation);
    return allocation;
}

static void grow(Compiler *compiler, size_t size)
{
    compiler->size += size;
    if (compiler->size > MAX_SIZE)
        fail(compiler, MODEL_ERROR_LIMIT,
             "the expression is too large: it has over %d scalar operations and operands",
             MAX_SIZE);
}

Step *emit_list(Compiler *compiler, const Operation *operation, ScalarKind kind,
                Step *const *inputs, uint32_t count)
{
    Step *step = g_malloc0(sizeof *step + count * sizeof *inputs);
    step->operation = operation;
    step->kind = kind;
    step->enclosing_loop = compiler->loop;
    step->input_count = count;
    bool is_computed = !operation->copies_floats;
    for (uint32_t n = 0; n < count; n++) {
        step->inputs[n] = inputs[n];
        is_computed |= inputs[n]->is_computed_float;
    }
    step->is_computed_float = is_computed && scalar_info[kind].is_float;
    g_ptr_array_add(compiler->expression->all_steps, step);
    g_ptr_array_add(compiler->expression->steps, step);
    grow(compiler, 1 + count);
    return step;
}

Step *emit_source(Compiler *compiler, const Operation *operation, ScalarKind kind,
                  uint64_t parameter)
{
    Step *step = emit_list(compiler, operation, kind, NULL, 0);
    step->parameter = parameter;
    return step;
}

Step *emit_constant(Compiler *compiler, ScalarKind kind, uint64_t bits)
{
    return emit_source(compiler, &source_constant, kind, scalar_wrap(kind, bits));
}

Step *emit_not(Compiler *compiler, Step *condition)
{
    return emit(compiler, &integer_is_zero, SCALAR_BOOL, condition);
}

Step *emit_conversion(Compiler *compiler, Step *step, ScalarKind kind)
{
    bool from_float = scalar_info[step->kind].is_float;
    if (step->kind == kind)
        return step;
    if (kind == SCALAR_BOOL) {
        Step *zero = emit_constant(compiler, step->kind, 0);
        const Operation *equal = from_float ? &float_equal : &integer_equal;
        return emit_not(compiler, emit(compiler, equal, kind, step, zero));
    }
    if (scalar_info[kind].is_float)
        return emit(compiler, &float_convert, kind, step);
    if (!from_float && step->operation == &source_constant)
        return emit_constant(compiler, kind, step->parameter);
    return emit(compiler, from_float ? &float_to_integer : &integer_convert, kind, step);
}

Step *emit_select(Compiler *compiler, Step *condition, Step *yes, Step *no)
{
    return emit(compiler, &control_select, yes->kind, condition, yes, no);
}

Step *emit_and(Compiler *compiler, Step *first, Step *second)
{
    return emit_select(compiler, first, second, first);
}

Value *value_new(Compiler *compiler, const Type *type)
{
    Value *value = g_malloc0(sizeof *value + type->scalar_count * sizeof(Step *));
    value->type = type;
    grow(compiler, type->scalar_count);
    return compiler_own(compiler, value);
}

const Value *value_of(Compiler *compiler, Step *step)
{
    Value *value = value_new(compiler, type_scalar(step->kind));
    value->scalars[0] = step;
    return value;
}

const Value *value_part(Compiler *compiler, const Value *value, uint32_t index)
{
    Value *part = value_new(compiler, type_part(value->type, index));
    memcpy(part->scalars, value->scalars + type_part_start(value->type, index),
           part->type->scalar_count * sizeof(Step *));
    return part;
}

Step *value_component(const Value *value, uint32_t index)
{
    return value->scalars[value->type->kind == TYPE_SCALAR ? 0 : index];
}
