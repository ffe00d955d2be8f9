/* The kernels built lately on a device, so that shaders that are equal are built once. */
#pragma once

#include "runner/kernel/shader.h"

typedef struct Shelf Shelf;

Shelf *shelf_new(const Backend *backend);
/* Releases the kernels, so it must come before their device is closed. */
void shelf_free(Shelf *shelf);

/* The kernel of an equal shader, or NULL. */
Kernel *shelf_find(Shelf *shelf, const Shader *shader);
/* Takes the kernel, and a reference to the shader. */
void shelf_add(Shelf *shelf, Shader *shader, Kernel *kernel);

/* Moves all the kernels of `from`, and then releases all but those that were used last. */
void shelf_take(Shelf *shelf, Shelf *from);
