#include "runner/build/limits.h"

#include <inttypes.h>

#include "runner/launch/dispatch.h"
#include "runner/launch/memory.h"

enum {
    BALLOT_BITS = 128,
    MAX_PIECES = 1 << 17,
};

static bool within(const DeviceInfo *device, Limit limit, const char *what, uint64_t needed,
                   GError **error)
{
    return needed <= device->limits[limit] ||
           backend_skip(error, "%s is %" PRIu64 ", over the device's limit of %" PRIu64 " (%s)",
                        what, needed, device->limits[limit], limit_name(limit));
}

bool require_conditions(const Plan *plan, GError **error)
{
    return !plan->unmet || backend_skip(error, "requires %s", plan->unmet);
}

bool require_supported(const Shader *shader, GError **error)
{
    return !shader->requirements.unsupported ||
           backend_skip(error, "crosslane does not support %s", shader->requirements.unsupported);
}

FeatureSet features_needed(const Shader *shader, const Grid *grid)
{
    FeatureSet needed = shader->requirements.features;
    needed |= shader->program.has_offset ? FEATURE_BIT(FEATURE_LAUNCH_OFFSET) : 0;
    needed |= shader->program.full_subgroups ? FEATURE_BIT(FEATURE_FULL_SUBGROUPS) : 0;
    needed |= grid_invocations(grid) == 0 ? FEATURE_BIT(FEATURE_EMPTY_LAUNCH) : 0;
    return needed;
}

static bool require_features(const DeviceInfo *device, const Shader *shader, const Grid *grid,
                             GError **error)
{
    FeatureSet needed = features_needed(shader, grid);
    g_autoptr(GString) missing = g_string_new(NULL);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (needed & ~device->features & FEATURE_BIT(feature))
            g_string_append_printf(missing, "%s%s", missing->len ? ", " : "",
                                   feature_name(feature));
    }
    if (missing->len)
        return backend_skip(error, "the device lacks %s", missing->str);
    unsigned newest = (unsigned)device->limits[LIMIT_SPIRV_VERSION];
    return shader->requirements.spirv_version <= newest ||
           backend_skip(error, "the kernel needs SPIR-V 1.%u, and the device takes up to 1.%u",
                        shader->requirements.spirv_version >> 8 & 0xff, newest >> 8 & 0xff);
}

static bool require_launch(const DeviceInfo *device, const Shader *shader, const Grid *grid,
                           GError **error)
{
    if (!within(device, LIMIT_MAX_GROUP_SIZE, "the group size", grid_group_size(grid), error))
        return false;
    bool splits = shader->variant.split && dispatch_pieces(grid, device) <= MAX_PIECES;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t end = (uint64_t)grid->offset[axis] + MAX(grid->groups[axis], 1);
        if (!within(device, LIMIT_MAX_LOCAL_X + axis, "the local size", grid->local[axis], error) ||
            (!splits && !within(device, LIMIT_MAX_GROUPS_X + axis, "the group count", end, error)))
            return false;
    }
    return true;
}

static bool require_subgroups(const DeviceInfo *device, const Program *program, const Grid *grid,
                              GError **error)
{
    uint64_t size = program->subgroup_size;
    uint64_t sizes = device->limits[LIMIT_REQUIRED_SUBGROUP_SIZES];
    if (size && (size & (size - 1) || !(sizes & size))) {
        g_autoptr(GString) others = g_string_new(NULL);
        for (; sizes; sizes &= sizes - 1)
            g_string_append_printf(others, "%s%" PRIu64, others->len ? ", " : "", sizes & -sizes);
        return backend_skip(
            error, "a subgroup size of %" PRIu64 " cannot be required; the device offers %s", size,
            others->len ? others->str : "none");
    }
    if (size && !within(device, LIMIT_MAX_REQUIRED_SUBGROUPS, "the number of subgroups",
                        (grid_group_size(grid) + size - 1) / size, error))
        return false;
    uint64_t width = size ? size : device->limits[LIMIT_SUBGROUP_SIZE];
    if (program->full_subgroups && !width)
        return backend_skip(
            error, "full subgroups need a required size here, since the device reports none");
    return !program->full_subgroups || grid->local[0] % width == 0 ||
           backend_skip(error,
                        "full subgroups need a local x that is a multiple of %" PRIu64 ", not %u",
                        width, grid->local[0]);
}

static bool require_parameters(const DeviceInfo *device, const Shader *shader, GError **error)
{
    uint64_t counts[PARAMETER_VALUE + 1] = {0};
    uint64_t value_bytes = 0;
    for (size_t n = 0; n < shader->program.parameter_count; n++) {
        const Parameter *parameter = &shader->program.parameters[n];
        counts[parameter->kind]++;
        value_bytes = MAX(value_bytes, parameter->offset + parameter->size);
    }
    return within(device, LIMIT_MAX_STORAGE_BUFFERS, "the number of storage buffers",
                  counts[PARAMETER_STORAGE], error) &&
           within(device, LIMIT_MAX_UNIFORM_BUFFERS, "the number of uniform buffers",
                  counts[PARAMETER_UNIFORM], error) &&
           within(device, LIMIT_MAX_VALUE_BYTES, "the size of the values", value_bytes, error) &&
           within(device, LIMIT_MAX_SHARED_BYTES, "the size of shared memory",
                  shader->requirements.shared_bytes, error);
}

static bool fail_alignment(const char *name, size_t offset, uint64_t alignment, GError **error)
{
    return backend_skip(
        error, "the range of %s starts at byte %zu, and the device needs a multiple of %" PRIu64,
        name, offset, alignment);
}

static bool require_memory(const Setup *setup, const Memory *memory, GError **error)
{
    const DeviceInfo *device = setup->facts.device;
    const JobBuffer *shape = &memory->shape;
    g_autofree char *what = g_strdup_printf("the size of %s", memory->name);
    uint64_t alignment = memory_alignment(device, shape->uniform);
    if (shape->bound_offset % alignment)
        return fail_alignment(memory->name, shape->bound_offset - memory->start, alignment, error);
    /* The most that Vulkan allows for robust...BufferAccessSizeAlignment. */
    unsigned rounding = shape->uniform ? 256 : 4;
    if (setup->plan->robust && shape->bound_size % rounding)
        return backend_skip(error, "robust access may round %s up to a multiple of %u bytes", what,
                            rounding);
    return within(device, shape->uniform ? LIMIT_MAX_UNIFORM_BYTES : LIMIT_MAX_STORAGE_BYTES, what,
                  shape->bound_size, error) &&
           within(device, LIMIT_MAX_ALLOCATION_BYTES, what, shape->size, error);
}

static bool ranges_overlap(const Operand *a, const Operand *b)
{
    return a->kind == OPERAND_BUFFER && b->kind == OPERAND_BUFFER && a->index == b->index &&
           a->range_offset < b->range_offset + b->range_size &&
           b->range_offset < a->range_offset + a->range_size;
}

/* Of the arguments that have a range of their own. */
static bool require_ranges(const Setup *setup, const OwnKernel *own, GError **error)
{
    for (size_t n = 0; own && n < own->program.parameter_count; n++) {
        const Operand *operand = &own->operands[n];
        const Parameter *parameter = &own->program.parameters[n];
        bool is_uniform = parameter->kind == PARAMETER_UNIFORM;
        uint64_t alignment = memory_alignment(setup->facts.device, is_uniform);
        if (operand->range_offset % alignment)
            return fail_alignment(parameter->name, operand->range_offset, alignment, error);
        if (!within(setup->facts.device,
                    is_uniform ? LIMIT_MAX_UNIFORM_BYTES : LIMIT_MAX_STORAGE_BYTES,
                    "the size of a bound range", operand->range_size, error))
            return false;
        for (size_t k = 0; setup->facts.backend->opencl_types && k < n; k++) {
            if (ranges_overlap(operand, &own->operands[k]) &&
                setup_access(setup, operand->index) & ACCESS_WRITES)
                return backend_skip(
                    error, "ranges of %s overlap and are written, which OpenCL leaves undefined",
                    parameter->name);
        }
    }
    return true;
}

bool require_device(const Setup *setup, GError **error)
{
    const DeviceInfo *device = setup->facts.device;
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        const Grid *grid = &g_array_index(setup->plan->steps, Step, n).grid;
        if (!require_supported(shader, error) || !require_features(device, shader, grid, error) ||
            !require_launch(device, shader, grid, error) ||
            !require_subgroups(device, &shader->program, grid, error) ||
            !require_parameters(device, shader, error) ||
            !require_ranges(setup, g_array_index(setup->plan->steps, Step, n).own, error))
            return false;
    }
    g_autoptr(GArray) memories = memories_plan(setup);
    for (guint n = 0; n < memories->len; n++) {
        if (!require_memory(setup, &g_array_index(memories, Memory, n), error))
            return false;
    }
    return true;
}

bool require_ballot(const Shader *shader, uint32_t size, GError **error)
{
    return size <= BALLOT_BITS ||
           !(shader->requirements.features & FEATURE_BIT(FEATURE_SUBGROUP_BALLOT)) ||
           backend_skip(error, "a subgroup of %u is wider than a ballot's %d bits", size,
                        BALLOT_BITS);
}

bool require_kernel(const Shader *shader, const KernelInfo *kernel, GError **error)
{
    const uint32_t *local = shader->program.local;
    uint32_t group_size = local[0] * local[1] * local[2];
    if (group_size > kernel->max_group_size && !kernel->tries_larger)
        return backend_skip(error, "the group size is %u, over this kernel's limit of %" PRIu64,
                            group_size, kernel->max_group_size);
    return require_ballot(shader, kernel->subgroup_size, error);
}
