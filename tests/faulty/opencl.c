/* The entry points that the loader looks for. */
#include "tests/faulty/opencl.h"

#include <string.h>

cl_icd_dispatch real;

cl_int give_bytes(const void *answer, size_t size, size_t room, void *value, size_t *returned)
{
    if (value && room < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, answer, size);
    if (returned)
        *returned = size;
    return CL_SUCCESS;
}

const Answer *answer_find(const Answer *answers, cl_uint name, bool (*is_on)(const char *fault))
{
    for (const Answer *answer = answers; answer->fault; answer++) {
        if (answer->name == name && is_on(answer->fault))
            return answer;
    }
    return NULL;
}

cl_int answer_give(const Answer *answer, size_t room, void *value, size_t *returned)
{
    if (answer->text)
        return give_bytes(answer->text, strlen(answer->text) + 1, room, value, returned);
    return give_bytes(&answer->number, answer->size, room, value, returned);
}

EXPORTED cl_int CL_API_CALL clGetLayerInfo(cl_layer_info param_name, size_t param_value_size,
                                           void *param_value, size_t *param_value_size_ret)
{
    cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    return give_bytes(&version, sizeof version, param_value_size, param_value,
                      param_value_size_ret);
}

EXPORTED cl_int CL_API_CALL clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                        cl_uint *num_entries_ret,
                                        const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch table;
    fault_start("opencl");
    memcpy(&real, target_dispatch, MIN(num_entries * sizeof(void *), sizeof real));
    table = real;
    hook_commands(&table);
    hook_queries(&table);
    hook_minimal(&table);
    hook_calls(&table);
    *num_entries_ret = sizeof table / sizeof(void *);
    *layer_dispatch_ret = &table;
    return CL_SUCCESS;
}
