/* The faulty OpenCL layer: a copy of the loader's table with some functions swapped. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_layer.h>

#include "tests/faulty/fault.h"

/* The driver's own functions. */
extern cl_icd_dispatch real;

/* Each puts its own functions into the table. */
void hook_commands(cl_icd_dispatch *table);
void hook_queries(cl_icd_dispatch *table);
void hook_minimal(cl_icd_dispatch *table);
void hook_calls(cl_icd_dispatch *table);

/* An answer that a fault gives in place of the real one: a number of `size` bytes, or text. */
typedef struct {
    const char *fault;
    cl_uint name;
    size_t size;
    uint64_t number;
    const char *text;
} Answer;

#define NUMBER(type, value) .size = sizeof(type), .number = (value)

/* The first answer to the query for whose fault `is_on` holds. The list ends with a NULL fault. */
const Answer *answer_find(const Answer *answers, cl_uint name, bool (*is_on)(const char *fault));
cl_int answer_give(const Answer *answer, size_t room, void *value, size_t *returned);

/* Ends a query in the usual way, with an answer of `size` bytes. */
cl_int give_bytes(const void *answer, size_t size, size_t room, void *value, size_t *returned);
