/* The faulty OpenCL layer: a copy of the loader's table with some functions swapped. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

#include "tests/faulty/fault.h"

extern cl_icd_dispatch real;

/* Each puts its own functions into the table. */
void hook_commands(cl_icd_dispatch *table);
void hook_queries(cl_icd_dispatch *table);
void hook_calls(cl_icd_dispatch *table);

/* Ends a query in the usual way, with an answer of `size` bytes. */
cl_int give_answer(const void *answer, size_t size, size_t room, void *value, size_t *returned);
