#include "backends/vulkan/job.h"

#include <string.h>

#include "backends/vulkan/buffer.h"
#include "backends/vulkan/pipeline.h"

/* Where one JobBuffer lives. */
typedef struct {
    VulkanBuffer *mapped;
    VulkanBuffer *local; /* if it is staged */
} Placement;

typedef struct {
    VulkanDevice *device;
    const Job *job;
    Placement *placements;
    VkDescriptorPool pool;
} Run;

/* The one that kernels use. */
static const VulkanBuffer *device_buffer(const Run *run, const JobBuffer *buffer)
{
    const Placement *placement = &run->placements[buffer - run->job->buffers];
    return placement->local ? placement->local : placement->mapped;
}

static bool place_buffer(const Run *run, const JobBuffer *buffer, GError **error)
{
    Placement *placement = &run->placements[buffer - run->job->buffers];
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               (buffer->uniform ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT : 0) |
                               (buffer->indirect ? VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT : 0) |
                               (buffer->addressed ? VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT : 0);
    placement->mapped = vulkan_buffer_new_mapped(run->device, NULL, buffer->size,
                                                 buffer->staged ? 0 : usage, error);
    if (!placement->mapped || !buffer->staged)
        return placement->mapped;
    placement->local = vulkan_buffer_new_local(run->device, buffer->size, usage, error);
    return placement->local;
}

static bool place_buffers(const Run *run, GError **error)
{
    const Job *job = run->job;
    g_autofree uint64_t *addresses = g_new0(uint64_t, job->buffer_count);
    for (size_t index = 0; index < job->buffer_count; index++) {
        if (!place_buffer(run, &job->buffers[index], error))
            return false;
        if (job->buffers[index].addressed)
            addresses[index] = vulkan_buffer_address(device_buffer(run, &job->buffers[index]));
    }
    if (job->locate)
        job->locate(job->context, addresses);
    for (size_t index = 0; index < job->buffer_count; index++) {
        job->fill(job->context, index, run->placements[index].mapped->mapped);
        if (!vulkan_buffer_flush(run->placements[index].mapped, error))
            return false;
    }
    return true;
}

static bool create_pool(Run *run, GError **error)
{
    uint32_t counts[PARAMETER_VALUE + 1] = {0};
    uint32_t sets = 0;
    for (size_t index = 0; index < run->job->dispatch_count; index++) {
        const VulkanKernel *kernel = (const VulkanKernel *)run->job->dispatches[index].kernel;
        for (size_t parameter = 0; parameter < kernel->parameter_count; parameter++)
            counts[kernel->parameters[parameter].kind]++;
        sets += kernel->set_count;
    }
    if (sets == 0)
        return true;
    VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX(counts[PARAMETER_STORAGE], 1)},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, MAX(counts[PARAMETER_UNIFORM], 1)},
    };
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = sets,
        .poolSizeCount = G_N_ELEMENTS(sizes),
        .pPoolSizes = sizes,
    };
    return VULKAN_CREATE(error, vkCreateDescriptorPool, &run->pool, run->device->handle, &info);
}

static void write_descriptor(const Run *run, VkDescriptorSet set, const Parameter *parameter,
                             const Argument *argument)
{
    VkDescriptorBufferInfo range = {
        .buffer = device_buffer(run, argument->buffer)->handle,
        .offset = argument_bound_offset(argument),
        .range = argument_bound_size(argument),
    };
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = parameter->binding,
        .dstArrayElement = parameter->element,
        .descriptorCount = 1,
        .descriptorType = vulkan_descriptor_type(parameter),
        .pBufferInfo = &range,
    };
    VULKAN_CALL(vkUpdateDescriptorSets, run->device->handle, 1, &write, 0, NULL);
}

static bool bind_buffers(const Run *run, const Dispatch *dispatch, GError **error)
{
    const VulkanKernel *kernel = (const VulkanKernel *)dispatch->kernel;
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = run->pool,
        .descriptorSetCount = kernel->set_count,
        .pSetLayouts = kernel->set_layouts,
    };
    g_autofree VkDescriptorSet *sets = g_new(VkDescriptorSet, kernel->set_count);
    if (!VULKAN_CHECK(error, vkAllocateDescriptorSets, run->device->handle, &info, sets))
        return false;
    for (size_t index = 0; index < kernel->parameter_count; index++) {
        const Parameter *parameter = &kernel->parameters[index];
        if (parameter->kind != PARAMETER_VALUE)
            write_descriptor(run, sets[parameter->set], parameter, &dispatch->arguments[index]);
    }
    VULKAN_CALL(vkCmdBindDescriptorSets, run->device->commands, VK_PIPELINE_BIND_POINT_COMPUTE,
                kernel->layout, 0, kernel->set_count, sets, 0, NULL);
    return true;
}

static void push_values(const Run *run, const Dispatch *dispatch)
{
    const VulkanKernel *kernel = (const VulkanKernel *)dispatch->kernel;
    g_autofree uint8_t *bytes = g_malloc0(kernel->push_bytes);
    for (size_t index = 0; index < kernel->parameter_count; index++) {
        const Parameter *parameter = &kernel->parameters[index];
        const Argument *argument = &dispatch->arguments[index];
        if (parameter->kind == PARAMETER_VALUE)
            memcpy(bytes + parameter->offset, argument->value,
                   MIN(parameter->size, argument->value_size));
    }
    VULKAN_CALL(vkCmdPushConstants, run->device->commands, kernel->layout,
                VK_SHADER_STAGE_COMPUTE_BIT, 0, kernel->push_bytes, bytes);
}

static bool record_dispatch(const Run *run, const Dispatch *dispatch, GError **error)
{
    const VulkanKernel *kernel = (const VulkanKernel *)dispatch->kernel;
    VkCommandBuffer commands = run->device->commands;
    VULKAN_CALL(vkCmdBindPipeline, commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel->pipeline);
    if (kernel->set_count && !bind_buffers(run, dispatch, error))
        return false;
    if (kernel->push_bytes)
        push_values(run, dispatch);
    const uint32_t *groups = dispatch->groups;
    const uint32_t *offset = dispatch->offset;
    if (dispatch->indirect)
        VULKAN_CALL(vkCmdDispatchIndirect, commands, device_buffer(run, dispatch->indirect)->handle,
                    dispatch->indirect_offset);
    else if (offset[0] || offset[1] || offset[2])
        VULKAN_CALL(vkCmdDispatchBase, commands, offset[0], offset[1], offset[2], groups[0],
                    groups[1], groups[2]);
    else
        VULKAN_CALL(vkCmdDispatch, commands, groups[0], groups[1], groups[2]);
    return true;
}

/* Copies the staged buffers to the device or back, with a barrier on the dispatches' side. */
static void record_staging(const Run *run, bool back)
{
    for (size_t index = 0; index < run->job->buffer_count; index++) {
        const Placement *placement = &run->placements[index];
        if (!placement->local)
            continue;
        CopyRegion whole = {.size = placement->local->size};
        if (back) {
            vulkan_commands_barrier(run->device);
            vulkan_buffer_copy(placement->local, placement->mapped, whole);
        } else {
            vulkan_buffer_copy(placement->mapped, placement->local, whole);
            vulkan_commands_barrier(run->device);
        }
    }
}

static bool record(const Run *run, GError **error)
{
    if (!vulkan_commands_begin(run->device, error))
        return false;
    record_staging(run, false);
    for (size_t index = 0; index < run->job->dispatch_count; index++) {
        if (index > 0)
            vulkan_commands_barrier(run->device);
        if (!record_dispatch(run, &run->job->dispatches[index], error))
            return false;
    }
    record_staging(run, true);
    return true;
}

static bool read_back(const Run *run, GError **error)
{
    g_autofree const uint8_t **bytes = g_new(const uint8_t *, run->job->buffer_count);
    for (size_t index = 0; index < run->job->buffer_count; index++) {
        if (!vulkan_buffer_invalidate(run->placements[index].mapped, error))
            return false;
        bytes[index] = run->placements[index].mapped->mapped;
    }
    run->job->inspect(run->job->context, bytes);
    return true;
}

static void run_clear(Run *run)
{
    VULKAN_CALL(vkDestroyDescriptorPool, run->device->handle, run->pool, NULL);
    for (size_t index = 0; index < run->job->buffer_count; index++) {
        vulkan_buffer_free(run->placements[index].mapped);
        vulkan_buffer_free(run->placements[index].local);
    }
    g_free(run->placements);
}

bool vulkan_execute(Device *device, const Job *job, GError **error)
{
    const VulkanKernel *first =
        job->dispatch_count ? (const VulkanKernel *)job->dispatches->kernel : NULL;
    Run run = {
        .device = first ? first->device : (VulkanDevice *)device, /* it may be the robust one */
        .job = job,
        .placements = g_new0(Placement, job->buffer_count),
    };
    bool finished = place_buffers(&run, error) && create_pool(&run, error) && record(&run, error) &&
                    vulkan_commands_run(run.device, job->queued, error) && read_back(&run, error);
    run_clear(&run);
    return vulkan_usage_was_valid(error) && finished;
}
