#include "runner/plan/facts.h"

enum {
    LIKELY_SUBGROUP_SIZE = 8
};

Facts facts_guess(const Backend *backend, const DeviceInfo *device)
{
    uint32_t subgroup_size = (uint32_t)device->limits[LIMIT_SUBGROUP_SIZE];
    KernelInfo kernel = {
        .max_group_size = device->limits[LIMIT_MAX_GROUP_SIZE],
        .subgroup_size = subgroup_size ? subgroup_size : LIKELY_SUBGROUP_SIZE,
    };
    return (Facts){backend, device, kernel};
}
