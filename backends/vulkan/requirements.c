#include "backends/vulkan/requirements.h"

#include "backends/opencl_c.h"
#include "backends/vulkan/matrices.h"
#include "backends/vulkan/registry.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/newer.h"
#include "shaders/spirv/requirements.h"

static bool require(const VulkanAdapter *adapter, const char *name, GError **error)
{
    return vulkan_features_have(adapter->features, name) ||
           backend_skip(error, "the device lacks %s", name);
}

/* Of an OpCapability or OpExtension. NULL if the registry has none. */
static const RegistryRule *find_rule(const Instruction *at)
{
    bool is_capability = at->opcode == SpvOpCapability;
    for (const RegistryRule *rule = is_capability ? registry_capabilities
                                                  : registry_spirv_extensions;
         rule->name; rule++) {
        if (is_capability ? rule->capability == at->operands[0]
                          : g_str_equal(rule->name, at->operands))
            return rule;
    }
    return NULL;
}

static bool refuse_unknown(const Module *module, const Instruction *at, GError **error)
{
    const NewerExtension *newer = newer_extension_find(at->operands, at->count * sizeof(uint32_t));
    g_autofree char *assembly = module_describe(module, at);
    return backend_skip(error,
                        "%s needs Vulkan headers %s, and this crosslane was built with 1.%u.%u",
                        assembly, newer ? newer->vulkan : "that know it",
                        VK_API_VERSION_MINOR(VK_HEADER_VERSION_COMPLETE), VK_HEADER_VERSION);
}

static bool check_declared(const VulkanAdapter *adapter, const Module *module, SpvOp opcode,
                           GError **error)
{
    for (const Instruction *at = module->instructions; at->opcode != SpvOpMemoryModel; at++) {
        if (at->opcode != opcode)
            continue;
        const RegistryRule *rule = find_rule(at);
        if (!rule)
            return refuse_unknown(module, at, error);
        const char *const *way = rule->ways;
        while (*way && !vulkan_features_have(adapter->features, *way))
            way++;
        if (!*rule->ways)
            return backend_skip(error, "crosslane does not support %s", rule->name);
        if (*way)
            continue;
        g_autofree char *ways = g_strjoinv(" or ", (char **)rule->ways);
        return backend_skip(error, "the device lacks %s, for %s", ways, rule->name);
    }
    return true;
}

static bool check_float_atomic(const VulkanAdapter *adapter, const Module *module,
                               const Instruction *at, GError **error)
{
    const Instruction *type = module_pointee(module, at->operands[0]);
    if (type->opcode != SpvOpTypeFloat)
        return true;
    bool is_shared =
        module_type_of(module, at->operands[0])->operands[0] == SpvStorageClassWorkgroup;
    g_autofree char *name = g_strdup_printf("shader%sFloat%uAtomic%s",
                                            is_shared ? "Shared" : "Buffer", type->operands[0],
                                            at->opcode == SpvOpAtomicFAddEXT ? "Add"
                                            : at->opcode > SpvOpAtomicXor    ? "MinMax"
                                                                             : "s");
    return require(adapter, name, error);
}

/* The registry says that any one feature allows a capability. Which is needed depends on its use.
 */
static bool check_instruction(const VulkanAdapter *adapter, const Declarations *declarations,
                              const Instruction *at, GError **error)
{
    if (opcode_is_atomic(at->opcode))
        return check_float_atomic(adapter, declarations->module, at, error);
    if (at->opcode == SpvOpGroupNonUniformRotateKHR)
        return at->count < 4 || require(adapter, "shaderSubgroupRotateClustered", error);
    if (at->opcode != SpvOpReadClockKHR)
        return true;
    const Constant *scope = declarations->constants[at->operands[0]];
    bool is_device = scope && scope->bits == SpvScopeDevice;
    return require(adapter, is_device ? "shaderDeviceClock" : "shaderSubgroupClock", error);
}

static bool check_float_modes(const VulkanAdapter *adapter, const Module *module, GError **error)
{
    for (SpvExecutionMode mode = FIRST_FLOAT_MODE; mode <= LAST_FLOAT_MODE; mode++) {
        for (unsigned width = 16; width <= 64; width *= 2) {
            if (!module_has_float_mode(module, mode, width))
                continue;
            g_autofree char *name =
                g_strdup_printf("shader%sFloat%u", float_mode_name(mode), width);
            if (!require(adapter, name, error))
                return false;
        }
    }
    return true;
}

/* Of the mode `first` and its opposite, which follows it. */
static bool check_independence(const Module *module, SpvExecutionMode first,
                               VkShaderFloatControlsIndependence allowed, GError **error)
{
    for (unsigned one = 16; one <= 64; one *= 2) {
        for (unsigned other = 16; other <= 64; other *= 2) {
            bool may_differ = allowed == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_ALL ||
                              (allowed == VK_SHADER_FLOAT_CONTROLS_INDEPENDENCE_32_BIT_ONLY &&
                               (one == 32 || other == 32));
            if (!may_differ && module_has_float_mode(module, first, one) &&
                module_has_float_mode(module, first + 1, other))
                return backend_skip(error, "the device cannot have %s at %u bits and %s at %u",
                                    float_mode_name(first), one, float_mode_name(first + 1), other);
        }
    }
    return true;
}

bool vulkan_check_requirements(const VulkanDevice *device, const Program *program, GError **error)
{
    const VulkanAdapter *adapter = device->adapter;
    const Module *module = program->module;
    if (!check_declared(adapter, module, SpvOpExtension, error) ||
        !check_float_modes(adapter, module, error) ||
        !check_independence(module, SpvExecutionModeDenormPreserve,
                            adapter->floats.denormBehaviorIndependence, error) ||
        !check_independence(module, SpvExecutionModeRoundingModeRTE,
                            adapter->floats.roundingModeIndependence, error))
        return false;
    g_autoptr(Declarations) declarations =
        declarations_read(module, program->specializations, program->specialization_count);
    for (unsigned n = 0; n < module->count; n++) {
        if (!check_instruction(adapter, declarations, &module->instructions[n], error))
            return false;
    }
    if (!check_declared(adapter, module, SpvOpCapability, error))
        return false;
    bool has_matrices = module_has_capability(module, CAPABILITY_COOPERATIVE_MATRIX);
    return !has_matrices ||
           ((!program->robust || require(adapter, "cooperativeMatrixRobustBufferAccess", error)) &&
            vulkan_check_matrices(device->base.info, declarations, error));
}

static bool is_beyond_core(const Module *module, const Instruction *at)
{
    if (opcode_is_atomic(at->opcode))
        return module_pointee(module, at->operands[0])->opcode == SpvOpTypeFloat;
    const RegistryRule *rule = at->opcode == SpvOpExtension ? find_rule(at) : NULL;
    return rule && *rule->ways && !g_str_has_prefix(*rule->ways, "Vulkan ");
}

static uint32_t struct_of(const char *extension)
{
    const RegistryStruct *row = registry_structs;
    while (row->size && g_strcmp0(row->extension, extension) != 0)
        row++;
    return row->type;
}

GArray *vulkan_list_extensions(const Program *program, const DeviceInfo *device)
{
    bool needs_any = program->robust;
    for (unsigned n = 0; n < program->module->count; n++)
        needs_any |= is_beyond_core(program->module, &program->module->instructions[n]);
    if (!needs_any)
        return NULL;
    GArray *list = g_array_new(false, false, sizeof(LinkedExtension));
    for (const RegistryExtension *row = registry_extensions; row->name; row++) {
        LinkedExtension extension = {row->name, struct_of(row->name)};
        /* Two extensions may share a struct, which can stand in a chain only once. */
        for (guint n = 0; n < list->len; n++) {
            if (g_array_index(list, LinkedExtension, n).structure_type == extension.structure_type)
                extension.structure_type = 0;
        }
        if (row->core_version == NEVER_CORE &&
            (program->robust || !strstr(row->name, "robustness")) &&
            g_strv_contains((const char *const *)device->extensions, row->name))
            g_array_append_val(list, extension);
    }
    return list;
}
