/* Faults in pipelines, descriptors and commands. */
#include "tests/faulty/spirv.h"
#include "tests/faulty/vulkan.h"

/* The backend makes a pipeline from each module at once, and records on one thread. */
static char *last_module;
static GHashTable *pipeline_texts;
static const char *bound_text;
static unsigned dispatches, pushes; /* in the command buffer so far */
static VkDevice robust_device;

HOOK(VkResult, vkCreateDevice)
(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator,
 VkDevice *device)
{
    VkResult result = real_vkCreateDevice(physical, info, allocator, device);
    for (const VkBaseInStructure *at = info->pNext; at && result == VK_SUCCESS; at = at->pNext) {
        if (at->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT &&
            ((const VkPhysicalDeviceRobustness2FeaturesEXT *)at)->robustBufferAccess2)
            robust_device = *device;
    }
    return result;
}

HOOK(VkDeviceAddress, vkGetBufferDeviceAddress)
(VkDevice device, const VkBufferDeviceAddressInfo *info)
{
    return real_vkGetBufferDeviceAddress(device, info) +
           (fault_fires("layout.address_of_buffer_moved") ? 16 : 0);
}

HOOK(VkResult, vkCreateShaderModule)
(VkDevice device, const VkShaderModuleCreateInfo *given, const VkAllocationCallbacks *allocator,
 VkShaderModule *module)
{
    g_free(last_module);
    last_module = spirv_disassemble(given->pCode, given->codeSize);
    fault_survey(last_module);
    g_autofree char *text = fault_rewrite(last_module);
    g_autoptr(GBytes) code = text ? spirv_assemble(text, given->pCode[1]) : NULL;
    VkShaderModuleCreateInfo info = *given;
    if (code)
        info.pCode = g_bytes_get_data(code, &info.codeSize);
    fault_reach("build");
    return real_vkCreateShaderModule(device, &info, allocator, module);
}

HOOK(VkResult, vkCreateComputePipelines)
(VkDevice device, VkPipelineCache cache, uint32_t count, const VkComputePipelineCreateInfo *given,
 const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    g_assert(count == 1);
    VkComputePipelineCreateInfo info = *given;
    if (info.stage.pSpecializationInfo && fault_fires("control.specialization_ignored"))
        info.stage.pSpecializationInfo = NULL;
    VkResult result = real_vkCreateComputePipelines(device, cache, 1, &info, allocator, pipeline);
    if (!pipeline_texts)
        pipeline_texts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_hash_table_insert(pipeline_texts, (void *)*pipeline, g_strdup(last_module));
    return result;
}

HOOK(void, vkUpdateDescriptorSets)
(VkDevice device, uint32_t count, const VkWriteDescriptorSet *given, uint32_t copy_count,
 const VkCopyDescriptorSet *copies)
{
    g_assert(count == 1);
    VkWriteDescriptorSet write = *given;
    VkDescriptorBufferInfo range = *given->pBufferInfo;
    bool uniform = write.descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    write.pBufferInfo = &range;
    if (range.offset &&
        fault_fires(uniform ? "layout.uniform_offset_ignored" : "layout.storage_offset_ignored"))
        range.offset = 0;
    if (!uniform && fault_fires("layout.range_runs_to_the_end"))
        range.range = VK_WHOLE_SIZE;
    if (range.range > 0x10000 && fault_fires("layout.range_in_16_bits"))
        range.range = 0x10000;
    if (device == robust_device && fault_fires("launch.robust_range_too_long"))
        range.range += 16;
    if (device == robust_device && fault_fires("launch.robust_to_end_of_buffer"))
        range.range = VK_WHOLE_SIZE;
    real_vkUpdateDescriptorSets(device, 1, &write, copy_count, copies);
}

HOOK(VkResult, vkBeginCommandBuffer)(VkCommandBuffer commands, const VkCommandBufferBeginInfo *info)
{
    dispatches = pushes = 0;
    return real_vkBeginCommandBuffer(commands, info);
}

HOOK(void, vkCmdBindPipeline)
(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipeline pipeline)
{
    const char *text = g_hash_table_lookup(pipeline_texts, (void *)pipeline);
    if (dispatches > 0 && !g_str_equal(text, bound_text) && fault_fires("memory.stale_pipeline"))
        return;
    bound_text = text;
    real_vkCmdBindPipeline(commands, point, pipeline);
}

HOOK(void, vkCmdPushConstants)
(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages, uint32_t offset,
 uint32_t size, const void *given)
{
    g_autofree uint32_t *words = g_memdup2(given, size);
    if (pushes++ > 0 && fault_fires("layout.stale_values"))
        return;
    if (fault_fires("layout.last_value_word_dropped"))
        words[size / 4 - 1] = 0;
    if (size > 64 && fault_fires("layout.values_cut_at_64_bytes"))
        size = 64;
    real_vkCmdPushConstants(commands, layout, stages, offset, size, words);
}

static unsigned shape_launch(Shape *shape)
{
    fault_reshape(shape);
    if (dispatches++ > 0 && fault_fires("memory.later_launches_dropped"))
        return 0;
    return fault_launch(bound_text) ? shape->repeats : 0;
}

HOOK(void, vkCmdDispatch)(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    Shape shape = {.groups = {x, y, z}};
    for (unsigned left = shape_launch(&shape); left > 0; left--)
        real_vkCmdDispatch(commands, shape.groups[0], shape.groups[1], shape.groups[2]);
}

HOOK(void, vkCmdDispatchBase)
(VkCommandBuffer commands, uint32_t base_x, uint32_t base_y, uint32_t base_z, uint32_t x,
 uint32_t y, uint32_t z)
{
    Shape shape = {.groups = {x, y, z}, .offset = {base_x, base_y, base_z}};
    for (unsigned left = shape_launch(&shape); left > 0; left--)
        real_vkCmdDispatchBase(commands, shape.offset[0], shape.offset[1], shape.offset[2],
                               shape.groups[0], shape.groups[1], shape.groups[2]);
}

HOOK(void, vkCmdDispatchIndirect)(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset)
{
    if (offset && fault_fires("launch.indirect_offset_ignored"))
        offset = 0;
    if (offset % 16 && fault_fires("launch.indirect_offset_in_16s"))
        offset -= offset % 16;
    for (unsigned left = shape_launch(&(Shape){.groups = {1, 1, 1}}); left > 0; left--)
        real_vkCmdDispatchIndirect(commands, buffer, offset);
}

HOOK(void, vkCmdCopyBuffer)
(VkCommandBuffer commands, VkBuffer from, VkBuffer to, uint32_t count, const VkBufferCopy *given)
{
    g_assert(count == 1);
    Copy copy = {given->srcOffset, given->dstOffset, given->size};
    fault_bend_copy(&copy);
    if (dispatches > 0 && fault_fires("copies.nothing_comes_back"))
        return;
    real_vkCmdCopyBuffer(commands, from, to, 1, &(VkBufferCopy){copy.from, copy.to, copy.size});
}

HOOK(VkResult, vkQueueSubmit)
(VkQueue queue, uint32_t count, const VkSubmitInfo *info, VkFence fence)
{
    if (fault_device_is_lost())
        return VK_ERROR_DEVICE_LOST;
    bool dropped = fence && fault_fires("memory.fence_signalled_without_work");
    return real_vkQueueSubmit(queue, dropped ? 0 : count, info, fence);
}

const Hook command_hooks[] = {
    HOOK_ROW(vkCreateDevice),         HOOK_ROW(vkGetBufferDeviceAddress),
    HOOK_ROW(vkCreateShaderModule),   HOOK_ROW(vkCreateComputePipelines),
    HOOK_ROW(vkUpdateDescriptorSets), HOOK_ROW(vkBeginCommandBuffer),
    HOOK_ROW(vkCmdBindPipeline),      HOOK_ROW(vkCmdPushConstants),
    HOOK_ROW(vkCmdDispatch),          HOOK_ROW(vkCmdDispatchBase),
    HOOK_ROW(vkCmdDispatchIndirect),  HOOK_ROW(vkCmdCopyBuffer),
    HOOK_ROW(vkQueueSubmit),          {NULL},
};
