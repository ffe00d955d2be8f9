/* A case worked out for one device: every number known, every expression compiled. */
#pragma once

#include "runner/load/buffer.h"
#include "runner/load/declare.h"
#include "runner/load/facts.h"
#include "runner/load/piglit/piglit.h"

/* One launch. Each kind of kernel is NULL where the spec gives none. */
typedef struct {
    Grid grid;
    const Node *glsl;
    const Node *native[LANGUAGE_COUNT];
    const Node *entry;
    const uint8_t **values; /* laid out as std430, for each of the plan's */
} Step;

typedef struct {
    Scope *scope;
    const Node *document; /* with the matrix substituted */
    /* The first requirement that is false, or NULL. Then there are no steps, unless it read a
     * guess. */
    const char *unmet;
    const char *builtin; /* likewise, no more is planned for a built-in case */
    const Call *call;    /* NULL unless the case is a piglit test */
    Goal goal;
    bool reads_device;
    bool reads_kernel;

    uint32_t subgroup_size;
    bool full_subgroups;
    bool queued;
    GArray *structs; /* of Declaration, as are the next two */
    GArray *constants;
    GArray *values;
    GArray *steps;
    GPtrArray *buffers;
} Plan;

/* With `regardless`, planning goes on past a requirement that is false. */
Plan *plan_new(const Case *test, const Facts *facts, bool regardless, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* The step that `invocations`, the built-ins and the subgroups of expressions refer to. */
const Step *plan_last_step(const Plan *plan);

/* All that the buffers' checks use. */
Uses plan_uses(const Plan *plan);

/* Whether what is checked can differ from one device to another. */
bool plan_varies(const Plan *plan);
