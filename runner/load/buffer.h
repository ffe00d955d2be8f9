/* A spec's buffer: its shape, what it starts with, and how it is checked. */
#pragma once

#include "runner/load/pattern.h"
#include "runner/result/outcome.h"

typedef struct {
    const Node *name;
    const Node *record;
    Symbol *symbol; /* with the type, rule and count; whoever runs the case sets its bytes */
    uint32_t stride;
    Slot *slots;
    bool uniform;
    bool staged;
    const Node *qualifiers;
    bool has_range;
    uint32_t range_first;
    uint32_t range_count;

    /* Arrays of Part, empty where the key is absent. */
    GArray *init;
    GArray *expect;
    GArray *tolerances[TOLERANCE_COUNT];
    /* NULL where the key is absent. */
    const Formula *satisfies;
    const Formula *written;
    const Formula *active;
    const Formula *ignore;
    bool any_order;
    bool compare;            /* among devices, for want of an expectation */
    Uses uses;               /* by all but `init` */
    bool reads_self;         /* its expectation depends on its initial contents */
    bool expectation_varies; /* with the device's facts, or with what came back */
} Buffer;

/* Reads the map under `buffers` into an array that frees its Buffers. Needs the scope's grid. */
GPtrArray *buffers_read(Scope *scope, const Node *map, GError **error);

/* Whether the spec says that the kernel writes there. */
bool buffer_has_expectation(const Buffer *buffer);

/* Whether a written element's every scalar is the kernel's to set, whatever `expect` leaves out. */
bool buffer_is_open(const Buffer *buffer);

bool buffer_has_tolerance(const Buffer *buffer);

/* Of its elements, without guard bands. */
size_t buffer_bytes(const Buffer *buffer);
