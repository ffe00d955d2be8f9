/* A script to a plan. */
#pragma once

#include "runner/load/amber/script.h"
#include "runner/load/own/shader.h"

/* One of the script's buffers. */
typedef struct {
    size_t size;
    uint8_t *bytes;  /* its initial contents; NULL if it is filled */
    uint8_t *filler; /* then one element */
    int index;       /* among the plan's; -1 until it is needed there */
    bool may_change; /* by the commands so far */
} Storage;

typedef struct {
    Plan *plan;
    const Script *script;
    const Facts *facts;
    Storage *storages;
    size_t data_bytes;                               /* against MAX_DATA_BYTES */
    uint64_t series_elements;                        /* against MAX_SERIES_ELEMENTS */
    uint64_t passed_bytes;                           /* against MAX_PASSED_BYTES */
    GHashTable *shaders;                             /* of OwnShader, by pipeline and entry point */
    uint8_t push_constants[MAX_PUSH_CONSTANT_BYTES]; /* VkScript's, as they are now */
    size_t push_constant_size;
} Planner;

static inline const ScriptBuffer *buffer_at(const Planner *planner, unsigned index)
{
    return planner->script->buffers->pdata[index];
}

/* plan.c */

bool script_plan(const Script *script, Plan *plan, const Facts *facts, GError **error);

/* buffers.c */

/* Reads any files, and gives each buffer its size and its contents. */
bool storages_fill(Planner *planner, GError **error);
/* Zeros that the plan owns. */
uint8_t *planner_allocate(Planner *planner, const Snippet *place, size_t size, GError **error);
/* Its index among the plan's buffers, which it joins the first time. */
unsigned storage_use(Planner *planner, unsigned buffer);
uint8_t storage_initial_byte(const Planner *planner, unsigned buffer, size_t offset);

/* compile.c */

/* Of the action's pipeline and entry point. The planner owns it. */
const OwnShader *launch_compile(Planner *planner, const Action *action, GError **error);

/* bindings.c */

/* Gives the kernel its parameters and operands. Only a script that launches must bind them all. */
bool launch_bind(Planner *planner, const Action *action, const GArray *ports, OwnKernel *kernel,
                 GError **error);

/* launch.c */

/* Adds a step, but no command. */
bool launch_add_step(Planner *planner, const Action *action, GError **error);
/* After the last: a buffer that is always bound in one way gets that range as its own. */
void launch_settle_ranges(Plan *plan);
