/* Holds a module's interface against the buffers, values and constants that it will be given. */
#pragma once

#include "shaders/spirv/interface.h"

/*
 * Gives `specialization` the id of the module's constant that has its id already, or else its name.
 * Fails if the sizes differ, or if there is none although the module has some with other names.
 */
bool binding_find_constant(const Interface *interface, const char *name,
                           Specialization *specialization, SourceLine place, GError **error);

/* Fails, naming both sides, if the module asks for anything that the program will not be given. */
bool binding_check(const Interface *interface, const Program *program, SourceLine place,
                   GError **error);
