/*
 * The memory of "non_coherent". The host sees a copy, which only a flush or an invalidation brings
 * in step. Every type is the real driver's first.
 */
#include <string.h>

#include "tests/faulty/vulkan.h"

enum {
    ATOM_BYTES = 256,
    TYPE_FOR_IMAGES = 1,
    TYPE_FOR_AN_EXTENSION = 3,
};

#define VISIBLE VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT
#define CACHED VK_MEMORY_PROPERTY_HOST_CACHED_BIT

static const VkPhysicalDeviceMemoryProperties properties = {
    .memoryTypeCount = 5,
    .memoryTypes =
        {
            {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0},
            [TYPE_FOR_IMAGES] = {VISIBLE | CACHED, 1},
            {VISIBLE | CACHED, 2},
            [TYPE_FOR_AN_EXTENSION] = {VISIBLE | CACHED |
                                           VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD,
                                       1},
            {VISIBLE, 1},
        },
    .memoryHeapCount = 3,
    .memoryHeaps = {{1 << 30, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT}, {1 << 28}, {4096}},
};

typedef struct {
    size_t size;
    uint8_t *real; /* once it is mapped */
    uint8_t copy[];
} Shadow;

static GHashTable *shadows; /* of the memory that the host can see */

static bool is_on(void)
{
    return fault_restricts("non_coherent");
}

HOOK(void, vkGetPhysicalDeviceProperties)
(VkPhysicalDevice device, VkPhysicalDeviceProperties *reported)
{
    real_vkGetPhysicalDeviceProperties(device, reported);
    if (is_on())
        reported->limits.nonCoherentAtomSize = ATOM_BYTES;
}

HOOK(void, vkGetPhysicalDeviceMemoryProperties)
(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties *memory)
{
    real_vkGetPhysicalDeviceMemoryProperties(device, memory);
    if (is_on())
        *memory = properties;
    for (uint32_t type = 1; fault_fires("hidden") && type < memory->memoryTypeCount; type++)
        memory->memoryTypes[type].propertyFlags |= VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
}

HOOK(void, vkGetBufferMemoryRequirements)
(VkDevice device, VkBuffer buffer, VkMemoryRequirements *requirements)
{
    real_vkGetBufferMemoryRequirements(device, buffer, requirements);
    if (is_on())
        requirements->memoryTypeBits =
            (1 << properties.memoryTypeCount) - 1 - (1 << TYPE_FOR_IMAGES);
}

HOOK(VkResult, vkAllocateMemory)
(VkDevice device, const VkMemoryAllocateInfo *given, const VkAllocationCallbacks *allocator,
 VkDeviceMemory *memory)
{
    if (!is_on())
        return real_vkAllocateMemory(device, given, allocator, memory);
    VkMemoryAllocateInfo info = *given;
    VkMemoryType type = properties.memoryTypes[info.memoryTypeIndex];
    if (info.memoryTypeIndex == TYPE_FOR_IMAGES || info.memoryTypeIndex == TYPE_FOR_AN_EXTENSION ||
        info.allocationSize > properties.memoryHeaps[type.heapIndex].size)
        fault_forbid("%zu bytes of memory type %u", (size_t)info.allocationSize,
                     info.memoryTypeIndex);
    info.memoryTypeIndex = 0;
    VkResult result = real_vkAllocateMemory(device, &info, allocator, memory);
    if (!shadows)
        shadows = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (result == VK_SUCCESS && type.propertyFlags & VISIBLE) {
        Shadow *shadow = g_malloc0(sizeof *shadow + info.allocationSize);
        shadow->size = info.allocationSize;
        g_hash_table_insert(shadows, (void *)*memory, shadow);
    }
    return result;
}

HOOK(void, vkFreeMemory)
(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator)
{
    if (shadows)
        g_hash_table_remove(shadows, (void *)memory);
    real_vkFreeMemory(device, memory, allocator);
}

HOOK(VkResult, vkMapMemory)
(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
 VkMemoryMapFlags flags, void **mapped)
{
    if (!shadows)
        return real_vkMapMemory(device, memory, offset, size, flags, mapped);
    Shadow *shadow = g_hash_table_lookup(shadows, (void *)memory);
    if (!shadow)
        fault_forbid("mapping memory that the host cannot see");
    *mapped = shadow->copy + offset;
    return real_vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, flags, (void **)&shadow->real);
}

static void bring_in_step(uint32_t count, const VkMappedMemoryRange *ranges, bool to_host)
{
    for (const VkMappedMemoryRange *range = ranges; shadows && range < ranges + count; range++) {
        Shadow *shadow = g_hash_table_lookup(shadows, (void *)range->memory);
        size_t left = shadow->size - range->offset;
        if (range->offset % ATOM_BYTES || (range->size < left && range->size % ATOM_BYTES))
            fault_forbid("a range that is not made of whole atoms");
        uint8_t *host = shadow->copy + range->offset;
        uint8_t *real = shadow->real + range->offset;
        memcpy(to_host ? host : real, to_host ? real : host, MIN(range->size, left));
    }
}

HOOK(VkResult, vkFlushMappedMemoryRanges)
(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges)
{
    bring_in_step(count, ranges, false);
    return real_vkFlushMappedMemoryRanges(device, count, ranges);
}

HOOK(VkResult, vkInvalidateMappedMemoryRanges)
(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges)
{
    bring_in_step(count, ranges, true);
    return real_vkInvalidateMappedMemoryRanges(device, count, ranges);
}

const Hook memory_hooks[] = {
    HOOK_ROW(vkGetPhysicalDeviceProperties),
    HOOK_ROW(vkGetPhysicalDeviceMemoryProperties),
    HOOK_ROW(vkGetBufferMemoryRequirements),
    HOOK_ROW(vkAllocateMemory),
    HOOK_ROW(vkFreeMemory),
    HOOK_ROW(vkMapMemory),
    HOOK_ROW(vkFlushMappedMemoryRanges),
    HOOK_ROW(vkInvalidateMappedMemoryRanges),
    {NULL},
};
