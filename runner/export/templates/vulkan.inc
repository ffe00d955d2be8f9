#if CONSTANTS
#include <stddef.h>
#endif
#include <vulkan/vulkan.h>

static VkResult status;

#define CALL(function, ...)                                                                        \
    ((status = function(__VA_ARGS__)) < 0 ? fail(#function, status) : (void)0)
#define OF_TYPE(name) .sType = VK_STRUCTURE_TYPE_##name

static VkPhysicalDevice physical;
static VkDevice device;
static uint32_t family;
static VkCommandBuffer commands;
static VkBuffer bound[COUNT(buffers)];
#if STAGED
static VkBuffer visible[COUNT(buffers)];
#endif
static void *mapped[COUNT(buffers)];

static uint32_t find_device(void)
{
    VkInstance instance;
    VkApplicationInfo application = {OF_TYPE(APPLICATION_INFO), .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {OF_TYPE(INSTANCE_CREATE_INFO), .pApplicationInfo = &application};
    VkPhysicalDevice all[16];
    uint32_t count = COUNT(all);
    if (vkCreateInstance(&info, NULL, &instance) < 0 ||
        vkEnumeratePhysicalDevices(instance, &count, all) < 0 || !count)
        give_up("there is no Vulkan device");
    VkPhysicalDeviceProperties properties;
    for (uint32_t n = 0; n < count; n++) {
        vkGetPhysicalDeviceProperties(all[n], &properties);
        if (!physical || strstr(properties.deviceName, device_name))
            physical = all[n];
    }
    vkGetPhysicalDeviceProperties(physical, &properties);
    announce(properties.deviceName);
    VkQueueFamilyProperties families[16];
    count = COUNT(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    while (family + 1 < count && !(families[family].queueFlags & VK_QUEUE_COMPUTE_BIT))
        family++;
    return properties.apiVersion;
}

#if EXTENSIONS
// Adds each struct of features to the chain, with room for all its members.
static uint32_t add_extensions(void **chain, const char **names)
{
    uint32_t count = 0;
    for (; (names[count] = extensions[count].name); count++) {
        if (!extensions[count].features)
            continue;
        VkBaseOutStructure *features = calloc(1, 1024);
        *features = (VkBaseOutStructure){extensions[count].features, *chain};
        *chain = features;
    }
    return count;
}

#endif
#if ROBUST
// With every feature that the device has.
#else
// With every feature that the device has, but robustness, which would hide stray accesses.
#endif
static void open_device(void)
{
    uint32_t version = find_device();
    VkPhysicalDeviceVulkan13Features v13 = {OF_TYPE(PHYSICAL_DEVICE_VULKAN_1_3_FEATURES)};
    VkPhysicalDeviceVulkan12Features v12 = {OF_TYPE(PHYSICAL_DEVICE_VULKAN_1_2_FEATURES),
                                            .pNext = version >= VK_API_VERSION_1_3 ? &v13 : NULL};
    VkPhysicalDeviceVulkan11Features v11 = {OF_TYPE(PHYSICAL_DEVICE_VULKAN_1_1_FEATURES),
                                            .pNext = &v12};
    VkPhysicalDeviceFeatures2 all = {OF_TYPE(PHYSICAL_DEVICE_FEATURES_2), .pNext = &v11};
#if EXTENSIONS
    const char *names[COUNT(extensions)];
    uint32_t name_count = add_extensions(&v12.pNext, names);
#endif
    if (version >= VK_API_VERSION_1_2)
        vkGetPhysicalDeviceFeatures2(physical, &all);
    else
        vkGetPhysicalDeviceFeatures(physical, &all.features);
#if ROBUST
#else
    all.features.robustBufferAccess = VK_FALSE;
#endif
    VkDeviceQueueCreateInfo queue = {OF_TYPE(DEVICE_QUEUE_CREATE_INFO), .queueFamilyIndex = family,
                                     .queueCount = 1, .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {
        OF_TYPE(DEVICE_CREATE_INFO), .pNext = version >= VK_API_VERSION_1_2 ? &v11 : NULL,
        .queueCreateInfoCount = 1, .pQueueCreateInfos = &queue, .pEnabledFeatures = &all.features};
#if EXTENSIONS
    info.enabledExtensionCount = name_count;
    info.ppEnabledExtensionNames = names;
#endif
    CALL(vkCreateDevice, physical, &info, NULL, &device);
}

#if STAGED
// Visible to the host, and mapped, if there is somewhere to say where; otherwise device-local.
#endif
static VkBuffer make_buffer(size_t size, void **address)
{
    VkBuffer buffer;
    VkBufferCreateInfo info = {
        OF_TYPE(BUFFER_CREATE_INFO), .size = size,
        .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    CALL(vkCreateBuffer, device, &info, NULL, &buffer);
    VkMemoryRequirements requirements;
    VkPhysicalDeviceMemoryProperties offered;
    vkGetBufferMemoryRequirements(device, buffer, &requirements);
    vkGetPhysicalDeviceMemoryProperties(physical, &offered);
    VkFlags wanted = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
#if STAGED
    if (!address)
        wanted = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
#endif
    uint32_t type = 0;
    while (!(requirements.memoryTypeBits >> type & 1) ||
           (offered.memoryTypes[type].propertyFlags & wanted) != wanted) {
        if (++type == offered.memoryTypeCount)
            give_up("there is no memory of the kind needed");
    }
    VkDeviceMemory memory;
    VkMemoryAllocateInfo allocation = {OF_TYPE(MEMORY_ALLOCATE_INFO),
                                       .allocationSize = requirements.size, .memoryTypeIndex = type};
    CALL(vkAllocateMemory, device, &allocation, NULL, &memory);
    CALL(vkBindBufferMemory, device, buffer, memory, 0);
#if STAGED
    if (!address)
        return buffer;
#endif
    CALL(vkMapMemory, device, memory, 0, VK_WHOLE_SIZE, 0, address);
    return buffer;
}

static VkPipeline make_pipeline(const struct launch *launch, VkPipelineLayout layout)
{
    const struct kernel *kernel = launch->kernel;
    VkShaderModule module;
    VkShaderModuleCreateInfo code = {OF_TYPE(SHADER_MODULE_CREATE_INFO),
                                     .codeSize = kernel->code_size, .pCode = kernel->code};
    CALL(vkCreateShaderModule, device, &code, NULL, &module);
    VkComputePipelineCreateInfo info = {
        OF_TYPE(COMPUTE_PIPELINE_CREATE_INFO), .layout = layout,
        .stage = {OF_TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO), .module = module,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = kernel->entry}};
#if CONSTANTS
    uint32_t count = 0;
    while (kernel->constants[count].size)
        count++;
    VkSpecializationMapEntry entries[count + 1];
    for (uint32_t n = 0; n < count; n++)
        entries[n] = (VkSpecializationMapEntry){
            kernel->constants[n].id, n * sizeof(struct constant) + offsetof(struct constant, bits),
            kernel->constants[n].size};
    VkSpecializationInfo constants = {count, entries, count * sizeof(struct constant),
                                      kernel->constants};
    info.stage.pSpecializationInfo = count ? &constants : NULL;
#endif
#if SUBGROUP_CONTROL
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        OF_TYPE(PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO),
        .requiredSubgroupSize = kernel->subgroup_size};
    info.stage.pNext = kernel->subgroup_size ? &size : NULL;
    if (kernel->full_subgroups)
        info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
#endif
#if OFFSET
    if (launch->offset[0] || launch->offset[1] || launch->offset[2])
        info.flags = VK_PIPELINE_CREATE_DISPATCH_BASE_BIT;
#endif
    VkPipeline pipeline;
    CALL(vkCreateComputePipelines, device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline);
    return pipeline;
}

static VkDescriptorType descriptor_type(const struct argument *argument)
{
    return buffers[argument->buffer].uniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                             : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

// Of those among the first `count` arguments, all buffers, that are in the set of this number.
static VkDescriptorSet make_set(const struct argument *arguments, uint32_t count, uint32_t number,
                                VkDescriptorSetLayout *layout)
{
    VkDescriptorSetLayoutBinding bindings[count + 1];
    VkDescriptorSetLayoutCreateInfo info = {OF_TYPE(DESCRIPTOR_SET_LAYOUT_CREATE_INFO),
                                            .pBindings = bindings};
    for (const struct argument *at = arguments; at < arguments + count; at++) {
        if (at->set != number)
            continue;
        info.bindingCount += at->element == 0;
        bindings[info.bindingCount - 1] = (VkDescriptorSetLayoutBinding){
            at->binding, descriptor_type(at), at->element + 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    }
    CALL(vkCreateDescriptorSetLayout, device, &info, NULL, layout);
    VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count + 1},
                                    {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count + 1}};
    VkDescriptorPoolCreateInfo pool = {OF_TYPE(DESCRIPTOR_POOL_CREATE_INFO), .maxSets = 1,
                                       .poolSizeCount = COUNT(sizes), .pPoolSizes = sizes};
    VkDescriptorSetAllocateInfo allocation = {OF_TYPE(DESCRIPTOR_SET_ALLOCATE_INFO),
                                              .descriptorSetCount = 1, .pSetLayouts = layout};
    VkDescriptorSet set;
    CALL(vkCreateDescriptorPool, device, &pool, NULL, &allocation.descriptorPool);
    CALL(vkAllocateDescriptorSets, device, &allocation, &set);
    for (const struct argument *at = arguments; at < arguments + count; at++) {
        const struct buffer *buffer = &buffers[at->buffer];
        VkDescriptorBufferInfo range = {bound[at->buffer], buffer->bound_offset,
                                        buffer->bound_size};
        VkWriteDescriptorSet write = {OF_TYPE(WRITE_DESCRIPTOR_SET),
                                      .dstSet = set,
                                      .dstBinding = at->binding,
                                      .dstArrayElement = at->element,
                                      .descriptorCount = 1,
                                      .descriptorType = descriptor_type(at),
                                      .pBufferInfo = &range};
        if (at->set == number)
            vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
    }
    return set;
}

static void barrier(void)
{
    VkMemoryBarrier all = {OF_TYPE(MEMORY_BARRIER), .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                           .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &all, 0, NULL, 0, NULL);
}

static void record_launch(const struct launch *launch)
{
    const struct argument *values = launch->arguments;
    uint32_t set_count = 1;
    for (; values->size && !values->bytes; values++)
        set_count = values->set < set_count ? set_count : values->set + 1;
    VkDescriptorSetLayout set_layouts[set_count];
    VkDescriptorSet sets[set_count];
    for (uint32_t n = 0; n < set_count; n++)
        sets[n] = make_set(launch->arguments, values - launch->arguments, n, &set_layouts[n]);
    VkPipelineLayoutCreateInfo info = {OF_TYPE(PIPELINE_LAYOUT_CREATE_INFO),
                                       .setLayoutCount = set_count, .pSetLayouts = set_layouts};
#if VALUES
    VkPushConstantRange range = {VK_SHADER_STAGE_COMPUTE_BIT, 0, values->size};
    info.pushConstantRangeCount = values->size != 0;
    info.pPushConstantRanges = &range;
#endif
    VkPipelineLayout layout;
    CALL(vkCreatePipelineLayout, device, &info, NULL, &layout);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, make_pipeline(launch, layout));
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, set_count, sets, 0,
                            NULL);
#if VALUES
    if (values->size)
        vkCmdPushConstants(commands, layout, range.stageFlags, 0, range.size, values->bytes);
#endif
    const uint32_t *groups = launch->groups;
#if OFFSET
    const uint32_t *base = launch->offset;
    if (base[0] || base[1] || base[2])
        vkCmdDispatchBase(commands, base[0], base[1], base[2], groups[0], groups[1], groups[2]);
    else
        vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
#else
    vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
#endif
    barrier();
}

#if STAGED
static void record_copies(const VkBuffer *from, const VkBuffer *to)
{
    for (size_t n = 0; n < COUNT(buffers); n++) {
        if (buffers[n].staged)
            vkCmdCopyBuffer(commands, from[n], to[n], 1, &(VkBufferCopy){.size = buffers[n].size});
    }
    barrier();
}

#endif
static void submit(void)
{
    VkQueue queue;
    vkGetDeviceQueue(device, family, 0, &queue);
    VkSubmitInfo info = {OF_TYPE(SUBMIT_INFO), .commandBufferCount = 1,
                         .pCommandBuffers = &commands};
#if QUEUED
    VkFence fence;
    CALL(vkCreateFence, device, &(VkFenceCreateInfo){OF_TYPE(FENCE_CREATE_INFO)}, NULL, &fence);
    CALL(vkQueueSubmit, queue, 1, &info, fence);
    CALL(vkWaitForFences, device, 1, &fence, VK_TRUE, UINT64_MAX);
#else
    CALL(vkQueueSubmit, queue, 1, &info, VK_NULL_HANDLE);
    CALL(vkQueueWaitIdle, queue);
#endif
}

static void run_on_device(void)
{
    open_device();
    for (size_t n = 0; n < COUNT(buffers); n++) {
#if STAGED
        visible[n] = make_buffer(buffers[n].size, &mapped[n]);
        bound[n] = buffers[n].staged ? make_buffer(buffers[n].size, NULL) : visible[n];
#else
        bound[n] = make_buffer(buffers[n].size, &mapped[n]);
#endif
        memcpy(mapped[n], contents[n], buffers[n].size);
    }
    VkCommandPoolCreateInfo pool = {OF_TYPE(COMMAND_POOL_CREATE_INFO), .queueFamilyIndex = family};
    VkCommandBufferAllocateInfo allocation = {OF_TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
                                              .commandBufferCount = 1};
    CALL(vkCreateCommandPool, device, &pool, NULL, &allocation.commandPool);
    CALL(vkAllocateCommandBuffers, device, &allocation, &commands);
    CALL(vkBeginCommandBuffer, commands,
         &(VkCommandBufferBeginInfo){OF_TYPE(COMMAND_BUFFER_BEGIN_INFO)});
#if STAGED
    record_copies(visible, bound);
#endif
    for (size_t n = 0; n < COUNT(launches); n++)
        record_launch(&launches[n]);
#if STAGED
    record_copies(bound, visible);
#endif
    CALL(vkEndCommandBuffer, commands);
    submit();
    for (size_t n = 0; n < COUNT(buffers); n++)
        memcpy(contents[n], mapped[n], buffers[n].size);
}
