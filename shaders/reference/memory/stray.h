/*
 * Stores that a device may make although the reference did not: on a path not taken, or to an
 * address that varies. Such a store can only land where it would not race, so a cell that another
 * invocation writes at the same time keeps its value.
 */
#pragma once

#include "shaders/reference/memory/memory.h"

typedef struct Strays Strays;

void strays_free(Strays *strays);

/* The lane may store anywhere in the memory now. */
void stray_note(Workgroup *group, Memory *memory, unsigned lane, Taint taint);

/* Not 0 if the lane may find such a store in the cell. The memory must have strays. */
Taint stray_taint(const Workgroup *group, const Memory *memory, size_t cell, unsigned lane);

/* After a launch: taints every cell that may hold such a store. */
void stray_settle(Workgroup *group, Memory *memory);
