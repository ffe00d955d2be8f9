/* SPIR-V is rewritten as assembly with friendly names, so that a fault is a regular expression. */
#pragma once

#include "tests/faulty/fault.h"

char *spirv_disassemble(const uint32_t *words, size_t size);

/*
 * Declares the usual types and constants that the text names but lacks (%uint, %uint_7, %true),
 * and lets a module with subgroups use their neighbouring operations.
 * NULL if the module is not valid: a driver is only ever given one that is.
 */
GBytes *spirv_assemble(const char *text, uint32_t version);

/* Why the module is not valid under Vulkan 1.0's rules, or NULL if it is. */
char *spirv_complaint_of_1_0(const uint32_t *words, size_t size);
