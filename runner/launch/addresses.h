/* Between the made-up addresses of a job's buffers, and those that a device gave them. */
#pragma once

#include "runner/launch/memory.h"

typedef struct Relocation Relocation;

/* `addresses` are as Job.locate gets them. The memories outlive the result. */
Relocation *relocation_new(const GArray *memories, const uint64_t *addresses);
void relocation_free(Relocation *relocation);

/* Changes each made-up address among the bytes, which start at a multiple of 8, into the device's.
 */
void relocation_apply(const Relocation *relocation, uint8_t *bytes, size_t size);

/* A copy of the allocation as it came back, with made-up addresses again. The caller frees it. */
uint8_t *relocation_undo(const Relocation *relocation, const Memory *memory, const uint8_t *bytes);
