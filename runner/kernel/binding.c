#include "runner/kernel/binding.h"

#include <inttypes.h>

#include "runner/kernel/glsl.h"

static const char *or_unnamed(const char *name)
{
    return name ? name : "(unnamed)";
}

static const SpecConstant *find_constant(const Interface *interface, const char *name, uint32_t id)
{
    const SpecConstant *named = NULL;
    for (guint n = 0; n < interface->constants->len; n++) {
        const SpecConstant *constant = &g_array_index(interface->constants, SpecConstant, n);
        if (constant->id == id)
            return constant;
        if (g_strcmp0(constant->name, name) == 0)
            named = constant;
    }
    return named;
}

bool binding_find_constant(const Interface *interface, const char *name,
                           Specialization *specialization, SourceLine place, GError **error)
{
    const SpecConstant *found = find_constant(interface, name, specialization->id);
    for (guint n = 0; !found && n < interface->constants->len; n++) {
        const SpecConstant *other = &g_array_index(interface->constants, SpecConstant, n);
        if (other->id < FIRST_SPECIALIZATION_ID)
            return shader_fail(error, SHADER_ERROR_INVALID, place,
                               "the constant \"%s\" would not be set: none in the kernel has that "
                               "name or SpecId %u, and it has %s with SpecId %u",
                               name, specialization->id, or_unnamed(other->name), other->id);
    }
    if (!found)
        return true;
    specialization->id = found->id;
    return found->size == specialization->size ||
           shader_fail(error, SHADER_ERROR_INVALID, place,
                       "the constant \"%s\" has %u bytes, and the kernel's with SpecId %u has %u",
                       name, specialization->size, found->id, found->size);
}

static bool check_buffer(const BufferBlock *block, const Program *program, bool *bound,
                         SourceLine place, GError **error)
{
    const Parameter *given =
        block->binding < program->parameter_count ? &program->parameters[block->binding] : NULL;
    if (!given || given->kind == PARAMETER_VALUE || block->set != 0 || block->is_array ||
        bound[block->binding])
        return shader_fail(error, SHADER_ERROR_INVALID, place,
                           "the kernel has a block that is none of those under \"buffers\": %s%s "
                           "at set %u, binding %u; in GLSL, declare it there alone",
                           block->is_array ? "an array of " : "", or_unnamed(block->name),
                           block->set, block->binding);
    bound[block->binding] = true;
    return block->is_uniform == (given->kind == PARAMETER_UNIFORM) ||
           shader_fail(
               error, SHADER_ERROR_INVALID, place,
               "the kernel's binding %u is a %s buffer, and \"%s\" under \"buffers\" is not",
               block->binding, block->is_uniform ? "uniform" : "storage", given->name);
}

static bool check_push_constant(const PushConstant *member, const Program *program,
                                SourceLine place, GError **error)
{
    const Parameter *given = NULL;
    uint64_t end = 0;
    for (size_t n = 0; n < program->parameter_count; n++) {
        const Parameter *value = &program->parameters[n];
        if (value->kind != PARAMETER_VALUE ||
            (given ? value->offset != end : value->offset != member->offset))
            continue;
        /* One member may span several values that leave no gap. */
        given = given ? given : value;
        end = value->offset + value->size;
    }
    if (!given)
        return shader_fail(
            error, SHADER_ERROR_INVALID, place,
            "the kernel has push constants that \"values\" does not give: %s at byte %u",
            or_unnamed(member->name), member->offset);
    return member->size <= end - member->offset ||
           shader_fail(error, SHADER_ERROR_INVALID, place,
                       "the kernel's push constant %s at byte %u has %" PRIu64
                       " bytes, and the value \"%s\" has %u",
                       or_unnamed(member->name), member->offset, member->size, given->name,
                       given->size);
}

bool binding_check(const Interface *interface, const Program *program, SourceLine place,
                   GError **error)
{
    const uint32_t *own = interface->local;
    if (memcmp(own, program->local, sizeof program->local) != 0)
        return shader_fail(error, SHADER_ERROR_INVALID, place,
                           "the kernel's local size must be the one under \"local\", %u x %u x %u, "
                           "and is %u x %u x %u",
                           program->local[0], program->local[1], program->local[2], own[0], own[1],
                           own[2]);
    g_autofree bool *bound = g_new0(bool, program->parameter_count);
    for (guint n = 0; n < interface->buffers->len; n++) {
        if (!check_buffer(&g_array_index(interface->buffers, BufferBlock, n), program, bound, place,
                          error))
            return false;
    }
    for (guint n = 0; n < interface->push_constants->len; n++) {
        if (!check_push_constant(&g_array_index(interface->push_constants, PushConstant, n),
                                 program, place, error))
            return false;
    }
    return true;
}
