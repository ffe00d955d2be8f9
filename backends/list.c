#include "backends/reference.h"

extern const Backend vulkan_backend, opencl_backend;

const Backend *const backends[] = {
#ifdef HAVE_VULKAN
    &vulkan_backend,
#endif
#ifdef HAVE_OPENCL
    &opencl_backend,
#endif
    &reference_backend,
    NULL,
};
