/* Wrong answers to queries, and kinds of device that no driver here has. */
#include "tests/faulty/opencl.h"

#define BUILT_IN_NAME "faulty_built_in"

static cl_program built_in_program;

static const Answer device_answers[] = {
    {"big_endian", CL_DEVICE_ENDIAN_LITTLE, NUMBER(cl_bool, CL_FALSE)},
    {"custom_device", CL_DEVICE_TYPE, NUMBER(cl_device_type, CL_DEVICE_TYPE_CUSTOM)},
    {"built_in_kernel", CL_DEVICE_BUILT_IN_KERNELS, .text = BUILT_IN_NAME},
    {"queries.shared_bytes_in_kib", CL_DEVICE_LOCAL_MEM_SIZE, NUMBER(cl_ulong, 32)},
    {"queries.alignment_in_bytes", CL_DEVICE_MEM_BASE_ADDR_ALIGN, NUMBER(cl_uint, 128)},
    {"queries.no_double_config", CL_DEVICE_DOUBLE_FP_CONFIG, NUMBER(cl_device_fp_config, 0)},
    {"queries.no_device_subgroups", CL_DEVICE_MAX_NUM_SUB_GROUPS, NUMBER(cl_uint, 0)},
    {NULL},
};

static const Answer kernel_answers[] = {
    {"queries.kernel_limit_over_device", CL_KERNEL_WORK_GROUP_SIZE, NUMBER(size_t, 1 << 20)},
    {"low_kernel_limit", CL_KERNEL_WORK_GROUP_SIZE, NUMBER(size_t, 256)},
    {"queries.no_local_memory", CL_KERNEL_LOCAL_MEM_SIZE, NUMBER(cl_ulong, 0)},
    {"queries.no_preferred_multiple", CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
     NUMBER(size_t, 0)},
    {"queries.private_size_in_32_bits", CL_KERNEL_PRIVATE_MEM_SIZE, NUMBER(cl_uint, 0)},
    {"queries.compile_size_as_one_number", CL_KERNEL_COMPILE_WORK_GROUP_SIZE, NUMBER(size_t, 0)},
    {NULL},
};

static const Answer subgroup_answers[] = {
    {"queries.subgroup_size_constant", CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
     NUMBER(size_t, 32)},
    {"queries.one_subgroup", CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, NUMBER(size_t, 1)},
    {"queries.no_kernel_subgroups", CL_KERNEL_MAX_NUM_SUB_GROUPS, NUMBER(size_t, 0)},
    {"queries.compile_count_invented", CL_KERNEL_COMPILE_NUM_SUB_GROUPS, NUMBER(size_t, 1)},
    {NULL},
};

/* Their `fault` is a kind of limit, and their number is up to fault_spoils_limits. */
static const Answer absurd_answers[] = {
    {"launches", CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t)},
    {"sizes", CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong)},
    {"sizes", CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong)},
    {"sizes", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, sizeof(cl_ulong)},
    {"sizes", CL_DEVICE_MAX_PARAMETER_SIZE, sizeof(size_t)},
    {"alignments", CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof(cl_uint)},
    {NULL},
};

static cl_int CL_API_CALL device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                                     cl_device_id *devices, cl_uint *count)
{
    fault_reach("list");
    if (fault_fires("custom_device") && type != CL_DEVICE_TYPE_CUSTOM)
        return CL_DEVICE_NOT_FOUND;
    return real.clGetDeviceIDs(platform, fault_fires("custom_device") ? CL_DEVICE_TYPE_ALL : type,
                               room, devices, count);
}

static cl_int CL_API_CALL device_info(cl_device_id device, cl_device_info name, size_t room,
                                      void *value, size_t *returned)
{
    uint64_t absurd;
    for (const Answer *row = absurd_answers; row->fault; row++) {
        if (row->name == name && fault_spoils_limits(row->fault, &absurd))
            return give_bytes(&absurd, row->size, room, value, returned);
    }
    if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES && !value && fault_spoils_limits("counts", &absurd))
        return give_bytes(NULL, absurd, room, NULL, returned);
    const Answer *answer = answer_find(device_answers, name, fault_fires);
    if (answer)
        return answer_give(answer, room, value, returned);
    return real.clGetDeviceInfo(device, name, room, value, returned);
}

static cl_program CL_API_CALL create_built_in(cl_context context, cl_uint count,
                                              const cl_device_id *devices, const char *name,
                                              cl_int *status)
{
    const char *source = "kernel void " BUILT_IN_NAME "(void) {}";
    if (fault_fires("built_in_kernel") && g_str_equal(name, BUILT_IN_NAME)) {
        built_in_program = real.clCreateProgramWithSource(context, 1, &source, NULL, status);
        if (built_in_program)
            real.clBuildProgram(built_in_program, count, devices, "", NULL, NULL);
        return built_in_program;
    }
    return real.clCreateProgramWithBuiltInKernels(context, count, devices, name, status);
}

static bool has_global_size(cl_kernel kernel)
{
    cl_program program = NULL;
    real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    return (built_in_program && program == built_in_program) || fault_fires("custom_device") ||
           fault_fires("queries.global_size_for_any_kernel");
}

static void bend_compile_size(size_t *size)
{
    size_t x = size[0];
    if (x == 0 && fault_fires("queries.compile_size_defaults_to_one"))
        size[0] = size[1] = size[2] = 1;
    if (x != size[2] && fault_fires("queries.compile_size_reversed")) {
        size[0] = size[2];
        size[2] = x;
    }
}

static cl_int CL_API_CALL kernel_info(cl_kernel kernel, cl_device_id device,
                                      cl_kernel_work_group_info name, size_t room, void *value,
                                      size_t *returned)
{
    static const size_t global_size[] = {1 << 20, 1, 1};
    if (!device && fault_fires("queries.null_device_refused"))
        return CL_INVALID_DEVICE;
    if (kernel && name == CL_KERNEL_GLOBAL_WORK_SIZE && has_global_size(kernel))
        return give_bytes(global_size, sizeof global_size, room, value, returned);
    const Answer *answer = kernel ? answer_find(kernel_answers, name, fault_fires) : NULL;
    if (answer)
        return answer_give(answer, room, value, returned);
    cl_int status = real.clGetKernelWorkGroupInfo(kernel, device, name, room, value, returned);
    if (status == CL_INVALID_VALUE &&
        fault_fires(room % 4 ? "queries.short_room_accepted" : "queries.unknown_name_accepted"))
        return CL_SUCCESS;
    if (value && returned && *returned != room && fault_fires("queries.room_given_as_size"))
        *returned = room;
    if (status == CL_SUCCESS && value && name == CL_KERNEL_COMPILE_WORK_GROUP_SIZE)
        bend_compile_size(value);
    return status;
}

static cl_int CL_API_CALL subgroup_info(cl_kernel kernel, cl_device_id device,
                                        cl_kernel_sub_group_info name, size_t input_size,
                                        const void *input, size_t room, void *value,
                                        size_t *returned)
{
    const Answer *answer = answer_find(subgroup_answers, name, fault_fires);
    if (answer)
        return answer_give(answer, room, value, returned);
    if (input_size > sizeof(size_t) && fault_fires("queries.subgroups_from_x_alone"))
        input_size = sizeof(size_t);
    return real.clGetKernelSubGroupInfo(kernel, device, name, input_size, input, room, value,
                                        returned);
}

void hook_queries(cl_icd_dispatch *table)
{
    table->clGetDeviceIDs = device_ids;
    table->clGetDeviceInfo = device_info;
    table->clCreateProgramWithBuiltInKernels = create_built_in;
    table->clGetKernelWorkGroupInfo = kernel_info;
    table->clGetKernelSubGroupInfo = subgroup_info;
}
