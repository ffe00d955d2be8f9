/* The `shader` of a spec's steps, and what its constants, values and buffers are to them. */
#pragma once

#include "runner/load/own/shader.h"
#include "runner/load/yaml/node.h"

/* A value that a step gives its shader, and that the spec's `values` lacks. */
typedef struct {
    const Snippet *name;
    Operand operand;
} StepValue;

/* A step that has a shader. */
typedef struct {
    OwnShader *shader;
    const Node *bind; /* or NULL */
    GPtrArray *given; /* for each port, an array of the names, as Nodes, of its buffers */
    GArray *values;   /* of StepValue */
} OwnStep;

typedef struct {
    Plan *plan;
    const Node *document;
    GArray *steps; /* of OwnStep */
    bool is_mixed; /* a step has a kernel of the spec's own, which sees all that is declared */
} OwnSteps;

/* The node of the step of that index, which is the document if it has no `steps`. */
const Node *step_node(const Node *document, unsigned index);
unsigned step_count(const Node *document);
/* The step's, or else the document's. */
const Node *step_inherit(const Node *document, const Node *step, const char *key);
/* The step's node if it gives any kernel, or else the document. */
const Node *step_kernel_node(const Node *document, const Node *step);

/* Reads and compiles the shaders. `own` is to be cleared whether or not this fails. */
bool own_steps_read(OwnSteps *own, Plan *plan, const Node *document, GError **error);
void own_steps_clear(OwnSteps *own);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(OwnSteps, own_steps_clear)

static inline OwnStep *own_step(const OwnSteps *own, unsigned index)
{
    return &g_array_index(own->steps, OwnStep, index);
}

/*
 * Finds the type of a constant or value: `type` is the one that the spec gives, or NULL, and is
 * then that of the shaders. These fail if any shader has another, or if none has the name.
 */
bool own_constant_type(const OwnSteps *own, const Node *name, const Type **type, GError **error);
bool own_value_type(const OwnSteps *own, const Node *name, const Type **type, GError **error);

/* Once the plan has its constants and structs: specialises and reflects each shader. */
bool own_steps_reflect(const OwnSteps *own, GError **error);
