/* The entry points that the loader looks for. */
#include "tests/faulty/opencl.h"

#include <string.h>

cl_icd_dispatch real;

cl_int give_answer(const void *answer, size_t size, size_t room, void *value, size_t *returned)
{
    if (value && room < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, size);
    if (returned)
        *returned = size;
    return CL_SUCCESS;
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info name, size_t room, void *value,
                                           size_t *returned)
{
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    return give_answer(&version, sizeof version, room, value, returned);
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint count, const cl_icd_dispatch *target,
                                        cl_uint *own_count, const cl_icd_dispatch **own)
{
    static cl_icd_dispatch table;
    fault_start("opencl");
    memcpy(&real, target, MIN(count * sizeof(void *), sizeof real));
    table = real;
    hook_commands(&table);
    hook_queries(&table);
    hook_calls(&table);
    *own_count = sizeof table / sizeof(void *);
    *own = &table;
    return CL_SUCCESS;
}
