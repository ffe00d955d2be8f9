/* Faults in programs, arguments, launches and copies. */
#include <string.h>

#include "tests/faulty/opencl.h"

static GHashTable *sources; /* of each program, before it was rewritten */
static unsigned launches;   /* since the last buffer was made */

static cl_context CL_API_CALL create_context(const cl_context_properties *properties, cl_uint count,
                                             const cl_device_id *devices,
                                             void(CL_CALLBACK *notify)(const char *, const void *,
                                                                       size_t, void *),
                                             void *user, cl_int *status)
{
    fault_reach("open");
    return real.clCreateContext(properties, count, devices, notify, user, status);
}

static cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char **given,
                                             const size_t *lengths, cl_int *status)
{
    g_assert(count == 1 && !lengths);
    g_autofree char *rewritten = fault_rewrite(*given);
    const char *source = rewritten ? rewritten : *given;
    if (fault_fires("refuse_build") && fault_is_marked(source))
        source = "#error the faulty driver refuses this program\n";
    cl_program program = real.clCreateProgramWithSource(context, 1, &source, NULL, status);
    g_hash_table_insert(sources, program, g_strdup(*given));
    return program;
}

static cl_int CL_API_CALL build_program(cl_program program, cl_uint count,
                                        const cl_device_id *devices, const char *given,
                                        void(CL_CALLBACK *notify)(cl_program, void *), void *user)
{
    const char *added = fault_fires("float.denormals_flushed") ? "-cl-denorms-are-zero"
                        : fault_fires("float.unsafe_math")     ? "-cl-unsafe-math-optimizations"
                                                               : "";
    g_autofree char *options = g_strjoin(" ", added, given, NULL);
    fault_reach("build");
    return real.clBuildProgram(program, count, devices, options, notify, user);
}

/* In joined programs, a kernel's own text runs from the end of the kernel before to its own. */
static char *text_of(cl_kernel kernel)
{
    char name[256] = "";
    cl_program program = NULL;
    real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    const char *source = g_hash_table_lookup(sources, program);
    if (!source)
        return g_strdup("");
    g_autofree char *heading = g_strdup_printf("kernel void %s(", name);
    const char *own = strstr(source, heading);
    const char *end = own ? strstr(own, "\n}\n") : NULL;
    if (!end)
        return g_strdup(source);
    const char *before = g_strrstr_len(source, own - source, "kernel void ");
    const char *start = before ? MIN(strstr(before, "\n}\n"), own) : source;
    return g_strndup(start, end - start);
}

static cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size,
                                        void *host, cl_int *status)
{
    launches = 0;
    return real.clCreateBuffer(context, flags, size, host, status);
}

static cl_mem CL_API_CALL create_sub_buffer(cl_mem buffer, cl_mem_flags flags,
                                            cl_buffer_create_type type, const void *given,
                                            cl_int *status)
{
    cl_buffer_region region = *(const cl_buffer_region *)given;
    if (region.origin && fault_fires("layout.sub_buffer_origin_ignored"))
        region.origin = 0;
    return real.clCreateSubBuffer(buffer, flags, type, &region, status);
}

static cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint index, size_t size,
                                       const void *given)
{
    /* Eight bytes may be a buffer. */
    if (!given || size == sizeof(cl_mem))
        return real.clSetKernelArg(kernel, index, size, given);
    g_autofree uint8_t *bytes = g_memdup2(given, size);
    if (size > 16 && fault_fires("layout.values_cut_at_16_bytes"))
        memset(bytes + 16, 0, size - 16);
    if (size == 16 && fault_fires("layout.values_cut_at_8_bytes"))
        memset(bytes + 8, 0, 8);
    if (size < 4 && fault_fires("layout.small_values_dropped"))
        memset(bytes, 0, size);
    return real.clSetKernelArg(kernel, index, size, bytes);
}

static Shape shape_of(cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local)
{
    Shape shape = {.groups = {1, 1, 1}};
    for (cl_uint axis = 0; axis < dimensions; axis++) {
        shape.groups[axis] = global[axis] / local[axis];
        shape.offset[axis] = offset ? offset[axis] : 0;
    }
    fault_reshape(&shape);
    if (shape.offset[0] > UINT32_MAX && fault_fires("ids.offset_in_32_bits"))
        shape.offset[0] &= UINT32_MAX;
    if (shape.groups[0] > 0xffff && fault_fires("ids.count_in_16_bits"))
        shape.groups[0] = 0xffff;
    return shape;
}

static cl_int bend_refusal(cl_int status)
{
    if (status != CL_INVALID_WORK_GROUP_SIZE)
        return status;
    if (fault_fires("queries.bad_group_ignored"))
        return CL_SUCCESS;
    return fault_fires("queries.bad_group_misnamed") ? CL_OUT_OF_RESOURCES : status;
}

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *given_offset, const size_t *given_global,
                                 const size_t *local, cl_uint waits, const cl_event *wait_list,
                                 cl_event *event)
{
    g_autofree char *text = text_of(kernel);
    fault_survey(text);
    const size_t *unit = local ? local : (const size_t[]){1, 1, 1};
    Shape shape = shape_of(dimensions, given_offset, given_global, unit);
    if (!fault_launch(text) || (launches++ > 0 && fault_fires("memory.later_launches_dropped")))
        return real.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    if (fault_fires("out_of_resources"))
        return CL_OUT_OF_RESOURCES;
    if (unit[0] > 256 && fault_fires("queries.largest_group_refused"))
        return CL_INVALID_WORK_GROUP_SIZE;
    size_t offset[3];
    size_t global[3];
    for (cl_uint axis = 0; axis < dimensions; axis++) {
        offset[axis] = shape.offset[axis];
        global[axis] = shape.groups[axis] * unit[axis] + given_global[axis] % unit[axis];
    }
    cl_int status = CL_SUCCESS;
    for (unsigned left = shape.repeats; left > 0; left--)
        status = real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                             waits, wait_list, left == 1 ? event : NULL);
    return bend_refusal(status);
}

static cl_int CL_API_CALL copy_buffer(cl_command_queue queue, cl_mem source, cl_mem target,
                                      size_t from, size_t to, size_t size, cl_uint waits,
                                      const cl_event *wait_list, cl_event *event)
{
    Copy copy = {from, to, size};
    fault_bend_copy(&copy);
    return real.clEnqueueCopyBuffer(queue, source, target, copy.from, copy.to, copy.size, waits,
                                    wait_list, event);
}

static cl_int CL_API_CALL write_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                       size_t offset, size_t size, const void *bytes, cl_uint waits,
                                       const cl_event *wait_list, cl_event *event)
{
    Copy copy = {.to = offset, .size = size};
    fault_bend_copy(&copy);
    return real.clEnqueueWriteBuffer(queue, buffer, blocking, copy.to, copy.size, bytes, waits,
                                     wait_list, event);
}

static cl_int CL_API_CALL read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      size_t offset, size_t size, void *bytes, cl_uint waits,
                                      const cl_event *wait_list, cl_event *event)
{
    if (fault_fires("copies.nothing_comes_back"))
        return CL_SUCCESS;
    return real.clEnqueueReadBuffer(queue, buffer, blocking, offset, size, bytes, waits, wait_list,
                                    event);
}

static cl_int CL_API_CALL event_info(cl_event event, cl_event_info name, size_t room, void *value,
                                     size_t *returned)
{
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && fault_device_is_lost())
        return give_bytes(&(cl_int){CL_OUT_OF_RESOURCES}, sizeof(cl_int), room, value, returned);
    return real.clGetEventInfo(event, name, room, value, returned);
}

void hook_commands(cl_icd_dispatch *table)
{
    sources = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    table->clCreateContext = create_context;
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
    table->clCreateBuffer = create_buffer;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clSetKernelArg = set_argument;
    table->clEnqueueNDRangeKernel = launch;
    table->clEnqueueCopyBuffer = copy_buffer;
    table->clEnqueueWriteBuffer = write_buffer;
    table->clEnqueueReadBuffer = read_buffer;
    table->clGetEventInfo = event_info;
}
