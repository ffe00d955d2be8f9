/* One thing that a shader asks for, in the same terms whatever its language. */
#pragma once

#include "runner/load/own/view.h"
#include "shaders/spirv/interface.h"

typedef enum {
    PORT_BUFFER, /* a binding, or a pointer to global or constant memory */
    PORT_VALUE,  /* a push constant, or an argument that is no pointer */
    PORT_LOCAL,  /* a pointer to local memory */
} PortKind;

typedef struct {
    PortKind kind;
    GArray *views;    /* of View; a value has one, with its name and type */
    bool is_passed;   /* the program has a parameter for it */
    bool is_needed;   /* a spec must give it */
    bool is_argument; /* of OpenCL C, which has no sets; `binding` is its place among them */

    uint32_t set; /* of a buffer, as are the next five */
    uint32_t binding;
    bool is_array;
    uint32_t array_length; /* 0 if the spec decides */
    bool is_uniform;
    Access access;

    uint32_t offset; /* of a push constant, as are the next two */
    uint32_t size;
    const Slot *slots;
} Port;

/* An empty array of them, which frees their views. */
GArray *ports_new(void);
/* The pointer lasts until the next is added. */
Port *ports_add(GArray *ports, Port port);

/* The view of that name, or NULL. */
const View *port_find_view(const Port *port, const char *name);
/* Likewise, or else the first that the shader uses, or else the first. */
const View *port_choose_view(const Port *port, const char *name);
/* That of the value of that name, or NULL. */
const View *ports_find_value(const GArray *ports, const char *name);

/* NULL if the shader gives none. */
const char *port_name(const Port *port);
/* As in "\"result\" (set 1, binding 3)". */
char *port_describe(const Port *port);
/* Those of the kind, for a message. */
char *ports_describe(const GArray *ports, PortKind kind);
