/* Constants, the variables of the launch, and the functions that make inputs. */
#include "runner/model/builtin.h"

static const Value *build_axes(Compiler *compiler, const Operation *operation, size_t first,
                               size_t stride)
{
    Value *value = value_new(compiler, type_vector(SCALAR_UINT32, 3));
    for (unsigned axis = 0; axis < 3; axis++)
        value->scalars[axis] =
            emit_source(compiler, operation, SCALAR_UINT32, first + axis * stride);
    return value;
}

static const Value *build_coordinates(Compiler *compiler, G_GNUC_UNUSED const Value *const *none)
{
    return build_axes(compiler, &source_coordinate, 0, 1);
}

static const Value *build_group_size(Compiler *compiler, G_GNUC_UNUSED const Value *const *none)
{
    return build_axes(compiler, &source_grid, offsetof(Grid, local), sizeof(uint32_t));
}

static const Value *build_group_count(Compiler *compiler, G_GNUC_UNUSED const Value *const *none)
{
    return build_axes(compiler, &source_grid, offsetof(Grid, groups), sizeof(uint32_t));
}

static const Value *build_group_offset(Compiler *compiler, G_GNUC_UNUSED const Value *const *none)
{
    return build_axes(compiler, &source_grid, offsetof(Grid, offset), sizeof(uint32_t));
}

/* Each component's step is told which component it is. */
static const Value *build_input(Compiler *compiler, const Operation *operation, const Type *type,
                                const Value *const *arguments, uint32_t count)
{
    Value *value = value_new(compiler, type);
    for (uint32_t n = 0; n < type->length; n++) {
        Step *inputs[BUILTIN_MAX_PARAMETERS];
        for (uint32_t index = 0; index < count; index++)
            inputs[index] = value_component(arguments[index], n);
        value->scalars[n] = emit_list(compiler, operation, type->scalar, inputs, count);
        value->scalars[n]->parameter = n;
    }
    return value;
}

static const Value *build_random(Compiler *compiler, const Value *const *arguments)
{
    return build_input(compiler, &input_random, arguments[0]->type, arguments + 1, 2);
}

static const Value *build_uniform(Compiler *compiler, const Value *const *arguments)
{
    const Type *type = arguments[arguments[2]->type->kind == TYPE_VECTOR ? 2 : 3]->type;
    return build_input(compiler, &input_uniform, type, arguments, 4);
}

static const Value *build_edge(Compiler *compiler, const Value *const *arguments)
{
    return build_input(compiler, &input_edge, arguments[0]->type, arguments + 1, 1);
}

static const Value *count_edges(Compiler *compiler, const Type *type, bool normal_only)
{
    uint32_t count = edge_count(type->scalar, normal_only);
    return value_of(compiler, emit_constant(compiler, SCALAR_UINT32, count));
}

static const Value *build_edge_count(Compiler *compiler, const Value *const *arguments)
{
    return count_edges(compiler, arguments[0]->type, false);
}

static const Value *build_normal_edge_count(Compiler *compiler, const Value *const *arguments)
{
    return count_edges(compiler, arguments[0]->type, true);
}

const Builtin launch_builtins[] = {
    {"i", .operation = &source_index, .uses = USES_INDEX},
    {"true", .operation = &source_constant, .result = "bool", .parameter = 1},
    {"false", .operation = &source_constant, .result = "bool"},
    {"inf", .operation = &source_constant, .result = "float", .parameter = 0x7f800000},
    {"nan", .operation = &source_constant, .result = "float", .parameter = 0x7fc00000},

    {"invocations", .operation = &source_invocations, .uses = USES_INVOCATIONS},
    {"gl_WorkGroupSize", .build = build_group_size, .uses = USES_INVOCATIONS},
    {"gl_NumWorkGroups", .build = build_group_count, .uses = USES_INVOCATIONS},
    {"coordinates", .build = build_coordinates, .is_private = true},
    {"group_offset", .build = build_group_offset, .is_private = true},
    {"invocation_index", "", .whole = "i", .uses = USES_IDS},
    {"gl_GlobalInvocationID", .whole = "coordinates + group_offset * gl_WorkGroupSize",
     .uses = USES_IDS},
    {"gl_WorkGroupID", .whole = "coordinates / gl_WorkGroupSize + group_offset", .uses = USES_IDS},
    {"gl_LocalInvocationID", .whole = "coordinates % gl_WorkGroupSize", .uses = USES_IDS},
    {"gl_LocalInvocationIndex", .let = "gl_LocalInvocationID",
     .whole = "t.x + gl_WorkGroupSize.x * (t.y + gl_WorkGroupSize.y * t.z)", .uses = USES_IDS},

    {"random", "uint", .whole = "random(uint, a, i)", .uses = USES_INDEX},
    {"random", "uint uint", .whole = "random(uint, a, b)"},
    {"random", "Y uint", ANY_KIND, .whole = "random(a, b, i)", .uses = USES_INDEX},
    {"random", "Y uint uint", ANY_KIND, .build = build_random},
    {"uniform", "uint T t", FLOATS, .whole = "uniform(a, i, b, c)", .uses = USES_INDEX},
    {"uniform", "uint t T", FLOATS, .whole = "uniform(a, i, b, c)", .uses = USES_INDEX},
    {"uniform", "uint uint T t", FLOATS, .build = build_uniform},
    {"uniform", "uint uint t T", FLOATS, .build = build_uniform},
    {"edge", "Y uint", ANY_KIND, .build = build_edge},
    {"edge_count", "Y", ANY_KIND, .build = build_edge_count},
    {"normal_edge_count", "Y", ANY_KIND, .build = build_normal_edge_count},
    {0},
};
