/* Old versions, the embedded profile and the least limits. A use beyond them fails or aborts. */
#include <string.h>

#include "tests/faulty/opencl.h"

enum {
    EMBEDDED_LOCAL_BYTES = 1024,
    EMBEDDED_ARGUMENT_BYTES = 256,
    EMBEDDED_ALLOCATION_BYTES = 1 << 20,
};

static const Answer answers[] = {
    {"version_1_2", CL_DEVICE_VERSION, .text = "OpenCL 1.2 minimal"},
    {"version_1_2", CL_DEVICE_OPENCL_C_VERSION, .text = "OpenCL C 1.2 minimal"},
    {"version_1_2", CL_DEVICE_EXTENSIONS, .text = ""},
    {"version_1_2", CL_DEVICE_BUILT_IN_KERNELS, .text = ""},
    {"version_1_2", CL_DEVICE_DOUBLE_FP_CONFIG, NUMBER(cl_device_fp_config, 0)},
    {"embedded", CL_DEVICE_PROFILE, .text = "EMBEDDED_PROFILE"},
    {"embedded", CL_DEVICE_EXTENSIONS, .text = ""},
    {"embedded", CL_DEVICE_SINGLE_FP_CONFIG, NUMBER(cl_device_fp_config, CL_FP_ROUND_TO_NEAREST)},
    {"embedded", CL_DEVICE_DOUBLE_FP_CONFIG, NUMBER(cl_device_fp_config, 0)},
    {"embedded", CL_DEVICE_LOCAL_MEM_SIZE, NUMBER(cl_ulong, EMBEDDED_LOCAL_BYTES)},
    {"embedded", CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, NUMBER(cl_ulong, 1024)},
    {"embedded", CL_DEVICE_MAX_CONSTANT_ARGS, NUMBER(cl_uint, 4)},
    {"embedded", CL_DEVICE_MAX_PARAMETER_SIZE, NUMBER(size_t, EMBEDDED_ARGUMENT_BYTES)},
    {"embedded", CL_DEVICE_MAX_MEM_ALLOC_SIZE, NUMBER(cl_ulong, EMBEDDED_ALLOCATION_BYTES)},
    {"least_limits", CL_DEVICE_MAX_WORK_GROUP_SIZE, NUMBER(size_t, 1)},
    {"least_limits", CL_KERNEL_WORK_GROUP_SIZE, NUMBER(size_t, 1)},
    {NULL},
};

/* Versions that "minimal" does not include. */
static const Answer version_answers[] = {
    {"version_1_0", CL_DEVICE_VERSION, .text = "OpenCL 1.0 old"},
    {"version_1_1", CL_DEVICE_VERSION, .text = "OpenCL 1.1 old"},
    {"version_2_0", CL_DEVICE_VERSION, .text = "OpenCL 2.0 old"},
    {NULL},
};

/* What a version lacks: the functions of the table, and the queries, from these on. */
typedef struct {
    size_t first_function;
    cl_device_info first_query;
    const char *options; /* a regular expression */
} Future;

#define FROM(function) (offsetof(cl_icd_dispatch, function) / sizeof(void *))

static const Future after_1_1 = {FROM(clCreateSubDevices), CL_DEVICE_LINKER_AVAILABLE,
                                 "-cl-std=CL(1\\.2|[23])"};
static const Future after_1_2 = {FROM(clCreateCommandQueueWithProperties),
                                 CL_DEVICE_IMAGE_PITCH_ALIGNMENT, "-cl-std=CL[23]"};
static const Future after_2_0 = {FROM(clCloneKernel), CL_DEVICE_IL_VERSION, "-cl-std=CL3"};

/* Words of OpenCL C that a compiler lacks, as regular expressions. All have `half *`. */
static const char *const absent_words[][2] = {
    {"version_1_2", "(as_|convert_)?(double\\d*|half\\d+)(_rt.)?|(\\w+_)?sub_group\\w+|atom_\\w+"},
    {"embedded", "(as_|convert_)?(u?long|double)\\d*(_sat)?(_rt.)?|U?LONG_M(IN|AX)"},
};

static cl_icd_dispatch behind;
static const Future *future;  /* NULL at the real driver's version */
static size_t argument_bytes; /* since the last launch */

static cl_int CL_API_CALL device_info(cl_device_id device, cl_device_info name, size_t room,
                                      void *value, size_t *returned)
{
    /* The queries of extensions are numbered from 0x2000. */
    if (future && name >= future->first_query && name < 0x2000)
        fault_forbid("the device query %#x of a newer version", name);
    if (fault_fires("hidden"))
        return behind.clGetDeviceInfo(device, name, room, value, returned);
    const Answer *answer = answer_find(version_answers, name, fault_fires);
    if (!answer)
        answer = answer_find(answers, name, fault_restricts);
    if (answer)
        return answer_give(answer, room, value, returned);
    if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES && fault_restricts("least_limits"))
        return give_bytes((size_t[]){1, 1, 1}, sizeof(size_t[3]), room, value, returned);
    return behind.clGetDeviceInfo(device, name, room, value, returned);
}

static cl_int CL_API_CALL kernel_info(cl_kernel kernel, cl_device_id device,
                                      cl_kernel_work_group_info name, size_t room, void *value,
                                      size_t *returned)
{
    cl_int status = behind.clGetKernelWorkGroupInfo(kernel, device, name, room, value, returned);
    const Answer *answer = answer_find(answers, name, fault_restricts);
    return answer && status == CL_SUCCESS ? answer_give(answer, room, value, returned) : status;
}

/* The real compiler then refuses each word, wherever the preprocessor does not leave it out. */
static void poison_words(GString *preamble, const char *source, const char *words)
{
    g_autofree char *pattern = g_strdup_printf("\\b(?:%s)\\b", words);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *lines =
            g_match_info_expand_references(match, "#undef \\0\n#pragma GCC poison \\0\n", NULL);
        if (!strstr(preamble->str, lines))
            g_string_append(preamble, lines);
    }
}

static cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char **given,
                                             const size_t *lengths, cl_int *status)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t row = 0; row < G_N_ELEMENTS(absent_words); row++) {
        if (fault_restricts(absent_words[row][0]))
            poison_words(text, *given, absent_words[row][1]);
    }
    if (text->len)
        g_string_append(text, "#undef cl_khr_fp16\n#undef cl_khr_fp64\n#undef cl_khr_subgroups\n");
    if (fault_restricts("embedded") && g_regex_match_simple("\\b(0x[0-9a-f]+|\\d+)u?l\\b", *given,
                                                            G_REGEX_RAW | G_REGEX_CASELESS, 0))
        g_string_append(text, "#error a 64-bit literal\n");
    const char *source = g_string_append(text, *given)->str;
    return behind.clCreateProgramWithSource(context, count, &source, lengths, status);
}

static cl_int CL_API_CALL build_program(cl_program program, cl_uint count,
                                        const cl_device_id *devices, const char *options,
                                        void(CL_CALLBACK *notify)(cl_program, void *), void *user)
{
    if (future && options && g_regex_match_simple(future->options, options, G_REGEX_RAW, 0))
        fault_forbid("%s", options);
    return behind.clBuildProgram(program, count, devices, options, notify, user);
}

static cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size,
                                        void *host, cl_int *status)
{
    if (size > EMBEDDED_ALLOCATION_BYTES && fault_restricts("embedded"))
        fault_forbid("a buffer of %zu bytes", size);
    return behind.clCreateBuffer(context, flags, size, host, status);
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t size,
                                       const void *value)
{
    argument_bytes = (index ? argument_bytes : 0) + (value ? size : sizeof(cl_mem));
    if (argument_bytes > EMBEDDED_ARGUMENT_BYTES && fault_restricts("embedded"))
        fault_forbid("arguments of %zu bytes", argument_bytes);
    return behind.clSetKernelArg(kernel, index, size, value);
}

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *offset, const size_t *global, const size_t *local,
                                 cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    static const size_t one_item[] = {1, 1, 1};
    bool single = fault_restricts("least_limits");
    for (cl_uint axis = 0; axis < dimensions; axis++) {
        if (future && global[axis] == 0)
            return CL_INVALID_GLOBAL_WORK_SIZE;
        if (single && local && local[axis] > 1)
            return CL_INVALID_WORK_GROUP_SIZE;
    }
    cl_ulong local_bytes = 0;
    if (fault_restricts("embedded")) {
        cl_device_id device = NULL;
        real.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof device, &device, NULL);
        real.clGetKernelWorkGroupInfo(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes,
                                      &local_bytes, NULL);
    }
    if (local_bytes > EMBEDDED_LOCAL_BYTES)
        return CL_OUT_OF_RESOURCES;
    return behind.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                         single ? one_item : local, waits, wait_list, event);
}

static void call_newer_function(void)
{
    fault_forbid("a function of a newer version");
}

void hook_minimal(cl_icd_dispatch *table)
{
    future = fault_fires("version_1_1")       ? &after_1_1
             : fault_restricts("version_1_2") ? &after_1_2
             : fault_fires("version_2_0")     ? &after_2_0
                                              : NULL;
    behind = *table;
    table->clGetDeviceInfo = device_info;
    table->clGetKernelWorkGroupInfo = kernel_info;
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
    table->clCreateBuffer = create_buffer;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
    void (*forbidden)(void) = call_newer_function;
    for (size_t n = future ? future->first_function : SIZE_MAX;
         n < sizeof *table / sizeof forbidden; n++)
        memcpy((char *)table + n * sizeof forbidden, &forbidden, sizeof forbidden);
}
