/* A case made ready for one device, as far as that needs no driver. */
#pragma once

#include "runner/kernel/shader.h"

typedef struct {
    Facts facts;
    Plan *plan;
    GPtrArray *shaders; /* one for each of the plan's steps */
} Setup;

/* See plan_new for `regardless`. */
Setup *setup_new(const Case *test, const Facts *facts, bool regardless, GError **error);
void setup_free(Setup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setup, setup_free)

/* Of a setup that has steps. */
const Shader *setup_last_shader(const Setup *setup);

/* What any of the kernels does with the nth buffer. */
Access setup_access(const Setup *setup, unsigned buffer);

/* A device of the backend that has every feature, and the limits of a common GPU. */
DeviceInfo made_up_device(const Backend *backend, uint32_t subgroup_size);
