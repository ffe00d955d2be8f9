/* The faulty Vulkan driver hands out the real one's handles, and swaps some of its functions. */
#pragma once

#include <vulkan/vk_icd.h>

#include "tests/faulty/fault.h"

typedef struct {
    const char *name;
    PFN_vkVoidFunction function;
    PFN_vkVoidFunction *real; /* takes the function that it stands in for */
} Hook;

/* Begins the hook for a function, which calls the one behind it as real_NAME. */
#define HOOK(result, name)                                                                         \
    static PFN_##name real_##name;                                                                 \
    static VKAPI_ATTR result VKAPI_CALL hook_##name

/* clang-format off */
#define HOOK_ROW(name) {#name, (PFN_vkVoidFunction)hook_##name, (PFN_vkVoidFunction *)&real_##name}
/* clang-format on */

/* Each ends with a NULL name. */
extern const Hook query_hooks[], minimal_hooks[], memory_hooks[], command_hooks[], call_hooks[];

/* The device's version, if a fault lowers it; otherwise UINT32_MAX. */
uint32_t restricted_version(void);
