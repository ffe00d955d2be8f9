/* The kernels built lately on a device, so that shaders that are equal are built once. */
#pragma once

#include "runner/kernel/shader.h"

typedef struct KernelCache KernelCache;

KernelCache *kernel_cache_new(const Backend *backend);
/* Releases the kernels, so it must come before their device is closed. */
void kernel_cache_free(KernelCache *cache);

/* The kernel of an equal shader, or NULL. */
Kernel *kernel_cache_find(KernelCache *cache, const Shader *shader);
/* Takes the kernel, and a reference to the shader. */
void kernel_cache_add(KernelCache *cache, Shader *shader, Kernel *kernel);

/* Moves all the kernels of `from`, and then releases all but those that were used last. */
void kernel_cache_take(KernelCache *cache, KernelCache *from);
