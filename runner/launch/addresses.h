/* Between the made-up addresses of a job's buffers, and those that a device gave them. */
#pragma once

#include "runner/launch/memory.h"

typedef struct Relocation Relocation;

/* `addresses` are as Job.locate gets them. The memories outlive the result. */
Relocation *relocation_new(const GArray *memories, const uint64_t *addresses);
void relocation_free(Relocation *relocation);

/* These change made-up addresses into the device's: in a value, and in an allocation. */
void relocation_apply_to_value(const Relocation *relocation, uint8_t *bytes, size_t size);
void relocation_apply(const Relocation *relocation, const Memory *memory, uint8_t *bytes);

/*
 * A copy of the allocation as it came back, with made-up addresses again. The caller frees it. Sets
 * Memory.has_stray_address.
 */
uint8_t *relocation_undo(const Relocation *relocation, Memory *memory, const uint8_t *bytes);
