#include "backends/vulkan/pipeline.h"

#include "backends/opencl_c.h"
#include "backends/vulkan/requirements.h"
#include "shaders/spirv/assembly.h"

/* From this version on, a module's subgroup size may differ from the one that is reported. */
enum {
    SPIRV_WITH_VARYING_SUBGROUPS = 0x10600
};

static bool check_language(const Program *program, GError **error)
{
    return program->language == LANGUAGE_SPIRV ||
           backend_skip(error, "Vulkan does not run OpenCL C");
}

char *vulkan_prepare(const Program *program, const DeviceInfo *device, Linkage *linkage,
                     GError **error)
{
    if (!check_language(program, error))
        return NULL;
    if (linkage && device)
        linkage->extensions = vulkan_list_extensions(program, device);
    g_autoptr(Module) whole = module_parse(program->code, error);
    return whole ? module_disassemble(whole) : NULL;
}

VkDescriptorType vulkan_descriptor_type(const Parameter *buffer)
{
    return buffer->kind == PARAMETER_UNIFORM ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                             : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static void keep_parameters(VulkanKernel *kernel, const Program *program)
{
    kernel->parameter_count = program->parameter_count;
    kernel->parameters = g_new(Parameter, program->parameter_count);
    for (size_t index = 0; index < program->parameter_count; index++) {
        Parameter parameter = program->parameters[index];
        parameter.name = NULL;
        kernel->parameters[index] = parameter;
        /* Push constants come in whole words. */
        if (parameter.kind == PARAMETER_VALUE)
            kernel->push_bytes =
                MAX(kernel->push_bytes, (parameter.offset + parameter.size + 3) / 4 * 4);
    }
}

static bool create_set_layout(VulkanKernel *kernel, uint32_t set, GError **error)
{
    g_autofree VkDescriptorSetLayoutBinding *bindings =
        g_new(VkDescriptorSetLayoutBinding, kernel->parameter_count);
    uint32_t count = 0;
    for (size_t index = 0; index < kernel->parameter_count; index++) {
        const Parameter *parameter = &kernel->parameters[index];
        if (parameter->kind == PARAMETER_VALUE || parameter->set != set)
            continue;
        count += parameter->element == 0;
        bindings[count - 1] = (VkDescriptorSetLayoutBinding){
            .binding = parameter->binding,
            .descriptorType = vulkan_descriptor_type(parameter),
            .descriptorCount = parameter->element + 1,
            .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
        };
    }
    VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = count,
        .pBindings = bindings,
    };
    return VULKAN_CREATE(error, vkCreateDescriptorSetLayout, &kernel->set_layouts[set],
                         kernel->device->handle, &info);
}

static bool create_set_layouts(VulkanKernel *kernel, GError **error)
{
    const VkPhysicalDeviceLimits *limits = &kernel->device->adapter->properties.limits;
    uint32_t buffers = 0;
    uint32_t sets = 0;
    for (size_t index = 0; index < kernel->parameter_count; index++) {
        const Parameter *parameter = &kernel->parameters[index];
        if (parameter->kind == PARAMETER_VALUE)
            continue;
        if (parameter->set >= limits->maxBoundDescriptorSets)
            return backend_skip(error, "the kernel uses set %u; maxBoundDescriptorSets is %u",
                                parameter->set, limits->maxBoundDescriptorSets);
        buffers++;
        sets = MAX(sets, parameter->set + 1);
    }
    /* The runner has checked each kind of buffer, but their sum has a limit of its own. */
    if (buffers > limits->maxPerStageResources)
        return backend_skip(error, "the kernel has %u buffers; maxPerStageResources is %u", buffers,
                            limits->maxPerStageResources);
    kernel->set_layouts = g_new0(VkDescriptorSetLayout, sets);
    while (kernel->set_count < sets) {
        if (!create_set_layout(kernel, kernel->set_count++, error))
            return false;
    }
    return true;
}

static bool create_layout(VulkanKernel *kernel, GError **error)
{
    VkPushConstantRange range = {.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT,
                                 .size = kernel->push_bytes};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = kernel->set_count,
        .pSetLayouts = kernel->set_layouts,
        .pushConstantRangeCount = kernel->push_bytes > 0,
        .pPushConstantRanges = &range,
    };
    return VULKAN_CREATE(error, vkCreatePipelineLayout, &kernel->layout, kernel->device->handle,
                         &info);
}

/* The data is the program's own array, and each entry points at the low bytes of its `bits`. */
static VkSpecializationMapEntry *map_specializations(const Program *program)
{
    VkSpecializationMapEntry *entries =
        g_new(VkSpecializationMapEntry, program->specialization_count);
    for (size_t index = 0; index < program->specialization_count; index++) {
        entries[index] = (VkSpecializationMapEntry){
            .constantID = program->specializations[index].id,
            .offset = index * sizeof(Specialization) + offsetof(Specialization, bits),
            .size = program->specializations[index].size,
        };
    }
    return entries;
}

/* Without size control there is one size, so there is nothing to allow. */
static bool may_vary(const VulkanKernel *kernel, const Program *program)
{
    return program->varying_subgroups &&
           vulkan_features_have(kernel->device->adapter->features, "subgroupSizeControl");
}

static bool create_pipeline(VulkanKernel *kernel, const Program *program, VkShaderModule module,
                            GError **error)
{
    g_autofree VkSpecializationMapEntry *entries = map_specializations(program);
    VkSpecializationInfo specialization = {
        .mapEntryCount = program->specialization_count,
        .pMapEntries = entries,
        .dataSize = program->specialization_count * sizeof(Specialization),
        .pData = program->specializations,
    };
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo required = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = program->subgroup_size,
    };
    VkPipelineShaderStageCreateInfo stage = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .pNext = program->subgroup_size ? &required : NULL,
        .flags =
            (program->full_subgroups ? VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT
                                     : 0) |
            (may_vary(kernel, program)
                 ? VK_PIPELINE_SHADER_STAGE_CREATE_ALLOW_VARYING_SUBGROUP_SIZE_BIT
                 : 0),
        .stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .module = module,
        .pName = module_entry_name(program->module),
        .pSpecializationInfo = entries ? &specialization : NULL,
    };
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = program->has_offset ? VK_PIPELINE_CREATE_DISPATCH_BASE_BIT : 0,
        .stage = stage,
        .layout = kernel->layout,
        .basePipelineIndex = -1,
    };
    return VULKAN_CREATE(error, vkCreateComputePipelines, &kernel->pipeline, kernel->device->handle,
                         VK_NULL_HANDLE, 1, &info);
}

static bool compile(VulkanKernel *kernel, const Program *program, GError **error)
{
    VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
    info.pCode = g_bytes_get_data(program->code, &info.codeSize);
    VkShaderModule module;
    g_autoptr(GError) failure = NULL;
    bool compiled =
        VULKAN_CREATE(&failure, vkCreateShaderModule, &module, kernel->device->handle, &info) &&
        create_pipeline(kernel, program, module, &failure);
    VULKAN_CALL(vkDestroyShaderModule, kernel->device->handle, module, NULL);
    return compiled || backend_fail(error,
                                    failure->code == BACKEND_ERROR_LOST ? BACKEND_ERROR_LOST
                                                                        : BACKEND_ERROR_BUILD,
                                    "%s", failure->message);
}

/* Fills the KernelInfo, and refuses full subgroups where asking for them is invalid. */
static bool describe(VulkanKernel *kernel, const Program *program, GError **error)
{
    const VulkanAdapter *adapter = kernel->device->adapter;
    const VkPhysicalDeviceSubgroupSizeControlProperties *control = &adapter->size_control;
    bool varies =
        !program->subgroup_size &&
        (program->module->version >= SPIRV_WITH_VARYING_SUBGROUPS || may_vary(kernel, program)) &&
        control->minSubgroupSize != control->maxSubgroupSize;
    KernelInfo *info = &kernel->base.info;
    info->max_group_size = adapter->properties.limits.maxComputeWorkGroupInvocations;
    info->subgroup_size = varies ? 0 : adapter->subgroups.subgroupSize;
    if (program->subgroup_size) {
        info->subgroup_size = program->subgroup_size;
        info->max_group_size = MIN(info->max_group_size, (uint64_t)program->subgroup_size *
                                                             control->maxComputeWorkgroupSubgroups);
    }
    return check_full_subgroups(program, varies ? control->maxSubgroupSize : info->subgroup_size,
                                error);
}

Kernel *vulkan_build(Device *base, const Program *program, GError **error)
{
    VulkanDevice *device = (VulkanDevice *)base;
    if (!check_language(program, error) || !vulkan_check_requirements(device, program, error) ||
        (program->robust && !(device = vulkan_robust_device(device, error))))
        return NULL;
    VulkanKernel *kernel = g_new0(VulkanKernel, 1);
    kernel->device = device;
    keep_parameters(kernel, program);
    bool built = describe(kernel, program, error) && create_set_layouts(kernel, error) &&
                 create_layout(kernel, error) && compile(kernel, program, error);
    if (vulkan_usage_was_valid(error) && built)
        return &kernel->base;
    vulkan_release(&kernel->base);
    return NULL;
}

void vulkan_release(Kernel *base)
{
    VulkanKernel *kernel = (VulkanKernel *)base;
    if (!kernel)
        return;
    VkDevice device = kernel->device->handle;
    VULKAN_CALL(vkDestroyPipeline, device, kernel->pipeline, NULL);
    VULKAN_CALL(vkDestroyPipelineLayout, device, kernel->layout, NULL);
    for (uint32_t set = 0; set < kernel->set_count; set++)
        VULKAN_CALL(vkDestroyDescriptorSetLayout, device, kernel->set_layouts[set], NULL);
    g_free(kernel->set_layouts);
    g_free(kernel->parameters);
    g_free(kernel);
}
