/* A case made ready for one device, as far as that needs no driver. */
#pragma once

#include "runner/kernel/shader.h"
#include "runner/load/suite.h"

typedef struct {
    Facts facts;
    Plan *plan;
    GPtrArray *shaders; /* one for each of the plan's steps */
    bool borrows_plan;
    bool is_unrecorded; /* see setup_without_recording */
} Setup;

/* See case_plan for `regardless`, and shader_new for `includes`. */
Setup *setup_new(const Case *test, const Facts *facts, bool regardless, GHashTable *includes,
                 GError **error);
/*
 * For a setup that records lanes: the same without that code, which can hide a compiler's fault. It
 * borrows the plan.
 */
Setup *setup_without_recording(const Setup *recorded, GError **error);
/* With the other's plan, which it borrows, and no shaders yet. */
Setup *setup_borrow(const Setup *other, const Facts *facts);
void setup_free(Setup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Setup, setup_free)

/* Of a setup that has steps. */
const Shader *setup_last_shader(const Setup *setup);

bool setup_records_lanes(const Setup *setup);

/* What any of the kernels does with the nth buffer. */
Access setup_access(const Setup *setup, unsigned buffer);

/* The device's features, and what all the kernels' execution modes promise of floats. */
FeatureSet setup_promises(const Setup *setup);

/* A device of the backend that has every feature, and the limits of a common GPU. With
 * `reports_all`, it reports its subgroup size even where that is unusual. */
DeviceInfo made_up_device(const Backend *backend, uint32_t subgroup_size, bool reports_all);
