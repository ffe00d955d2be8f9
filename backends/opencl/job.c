#include "backends/opencl/job.h"

#include <inttypes.h>

#include "backends/opencl/buffer.h"
#include "backends/opencl/kernel.h"

/* Where one JobBuffer lives. */
typedef struct {
    cl_mem whole;
    cl_mem part;  /* the bound range, unless that is all of it */
    void *shared; /* for one that is addressed: the shared virtual memory that `whole` lies in */
} Placement;

typedef struct {
    const OpenclDevice *device;
    const Job *job;
    Placement *placements;
    cl_event *events;  /* one for each dispatch */
    GPtrArray *ranges; /* of cl_mem, for the arguments that have a range of their own */
} Run;

static HostView view_of(const Run *run, size_t index, bool writes)
{
    const JobBuffer *buffer = &run->job->buffers[index];
    return (HostView){run->device, run->placements[index].whole, buffer->size, buffer->staged,
                      writes};
}

static bool fill_buffer(const Run *run, size_t index, GError **error)
{
    HostView view = view_of(run, index, true);
    if (!host_view_open(&view, error))
        return false;
    run->job->fill(run->job->context, index, view.bytes);
    return host_view_close(&view, error);
}

static cl_mem part_new(const Placement *placement, size_t offset, size_t size, GError **error)
{
    cl_buffer_region region = {.origin = offset, .size = size};
    return OPENCL_CREATE(error, clCreateSubBuffer, placement->whole, CL_MEM_READ_WRITE,
                         CL_BUFFER_CREATE_TYPE_REGION, &region);
}

static cl_mem addressed_new(const Run *run, Placement *placement, size_t size, GError **error)
{
    cl_context context = run->device->context;
    /* 0 is the alignment of the largest type, and no more may be asked for. */
    placement->shared = OPENCL_CALL(clSVMAlloc, context, CL_MEM_READ_WRITE, size, 0);
    if (!placement->shared) {
        backend_fail(error, BACKEND_ERROR_DRIVER, "clSVMAlloc returned NULL");
        return NULL;
    }
    return OPENCL_CREATE(error, clCreateBuffer, context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                         size, placement->shared);
}

static bool place_buffer(const Run *run, const JobBuffer *buffer, GError **error)
{
    Placement *placement = &run->placements[buffer - run->job->buffers];
    placement->whole = buffer->addressed ? addressed_new(run, placement, buffer->size, error)
                                         : opencl_buffer_new(run->device, NULL, buffer->size,
                                                             buffer->staged, error);
    return placement->whole;
}

static bool place_buffers(const Run *run, GError **error)
{
    const Job *job = run->job;
    g_autofree uint64_t *addresses = g_new(uint64_t, job->buffer_count);
    for (size_t index = 0; index < job->buffer_count; index++) {
        if (!place_buffer(run, &job->buffers[index], error))
            return false;
        addresses[index] = (uintptr_t)run->placements[index].shared;
    }
    if (job->locate)
        job->locate(job->context, addresses);
    for (size_t index = 0; index < job->buffer_count; index++) {
        const JobBuffer *buffer = &job->buffers[index];
        Placement *placement = &run->placements[index];
        if (!fill_buffer(run, index, error))
            return false;
        if (buffer->bound_size == buffer->size)
            continue;
        placement->part = part_new(placement, buffer->bound_offset, buffer->bound_size, error);
        if (!placement->part)
            return false;
    }
    return true;
}

static cl_mem bound_range(const Run *run, const Argument *argument, GError **error)
{
    const Placement *placement = &run->placements[argument->buffer - run->job->buffers];
    if (!argument->bound_size)
        return placement->part ? placement->part : placement->whole;
    cl_mem range = part_new(placement, argument->bound_offset, argument->bound_size, error);
    g_ptr_array_add(run->ranges, range);
    return range;
}

static bool set_argument(const OpenclKernel *kernel, size_t index, size_t size, const void *value,
                         GError **error)
{
    if (OPENCL_CHECK(error, clSetKernelArg, kernel->handle, index, size, value))
        return true;
    g_prefix_error(error, "argument %zu, of %zu bytes: ", index, size);
    return false;
}

/* Only the driver knows whether the pointer is local; a global one refuses any other size. */
static bool set_null(const OpenclKernel *kernel, size_t index, size_t local_bytes, GError **error)
{
    if (local_bytes > sizeof(cl_mem)) {
        cl_int status = OPENCL_CALL(clSetKernelArg, kernel->handle, index, local_bytes, NULL);
        if (status == CL_SUCCESS || status == CL_OUT_OF_HOST_MEMORY ||
            status == CL_OUT_OF_RESOURCES)
            return opencl_succeeded("clSetKernelArg", status, error);
    }
    return set_argument(kernel, index, sizeof(cl_mem), NULL, error);
}

static bool set_parameter(const Run *run, const OpenclKernel *kernel, size_t index,
                          const Argument *argument, GError **error)
{
    if (kernel->kinds[index] == PARAMETER_VALUE)
        return set_argument(kernel, index, argument->value_size, argument->value, error);
    if (!argument->buffer)
        return set_null(kernel, index, argument->value_size, error);
    cl_mem memory = bound_range(run, argument, error);
    return memory && set_argument(kernel, index, sizeof memory, &memory, error);
}

/* A kernel may reach by address only what it was told of. */
static bool share_addressed(const Run *run, const OpenclKernel *kernel, GError **error)
{
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    for (size_t index = 0; index < run->job->buffer_count; index++) {
        if (run->placements[index].shared)
            g_ptr_array_add(shared, run->placements[index].shared);
    }
    return !shared->len ||
           OPENCL_CHECK(error, clSetKernelExecInfo, kernel->handle, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                        shared->len * sizeof(void *), shared->pdata);
}

static bool set_arguments(const Run *run, const Dispatch *dispatch, GError **error)
{
    const OpenclKernel *kernel = (const OpenclKernel *)dispatch->kernel;
    for (size_t index = 0; index < kernel->parameter_count; index++) {
        if (!set_parameter(run, kernel, index, &dispatch->arguments[index], error))
            return false;
    }
    for (unsigned index = 0; kernel->measured && index < kernel->measured->len; index++) {
        unsigned parameter = g_array_index(kernel->measured, unsigned, index);
        cl_uint bytes = MIN(argument_bound_size(&dispatch->arguments[parameter]), UINT32_MAX);
        if (!set_argument(kernel, kernel->parameter_count + index, sizeof bytes, &bytes, error))
            return false;
    }
    return share_addressed(run, kernel, error);
}

/*
 * A driver must refuse a kernel over its limits, so it is safe to offer one. Some report far less
 * than they run, and a launch that they accept has to be right like any other.
 */
static bool check_within_limits(const Run *run, const OpenclKernel *kernel, GError **error)
{
    const KernelInfo *info = &kernel->base.info;
    uint64_t size = (uint64_t)kernel->local[0] * kernel->local[1] * kernel->local[2];
    if (size > info->max_group_size)
        return backend_skip(error,
                            "a group of %" PRIu64 " is over CL_KERNEL_WORK_GROUP_SIZE, %" PRIu64,
                            size, info->max_group_size);
    uint64_t most_bytes = run->device->base.info->limits[LIMIT_MAX_SHARED_BYTES];
    return info->shared_bytes <= most_bytes ||
           backend_skip(error,
                        "CL_KERNEL_LOCAL_MEM_SIZE, %" PRIu64
                        ", is over CL_DEVICE_LOCAL_MEM_SIZE, %" PRIu64,
                        info->shared_bytes, most_bytes);
}

static bool judge_launch(const Run *run, const OpenclKernel *kernel, cl_int status, GError **error)
{
    if (status == CL_SUCCESS)
        return true;
    if (status != CL_OUT_OF_HOST_MEMORY && !check_within_limits(run, kernel, error))
        return false;
    /* A sound device too may lack the resources for one kernel; `drain` tells if it is lost. */
    if (status == CL_OUT_OF_RESOURCES)
        return backend_skip(error, "clEnqueueNDRangeKernel returned CL_OUT_OF_RESOURCES, which "
                                   "OpenCL permits for any launch");
    g_autofree char *name = opencl_status_name(status);
    return backend_fail(error, BACKEND_ERROR_DRIVER, "clEnqueueNDRangeKernel returned %s", name);
}

static bool find_range(const Run *run, const Dispatch *dispatch, WorkRange *range, GError **error)
{
    const OpenclKernel *kernel = (const OpenclKernel *)dispatch->kernel;
    uint64_t largest = run->device->adapter->address_bits < 64 ? UINT32_MAX : SIZE_MAX;
    *range = (WorkRange){.dimensions = 1, .has_local = true};
    for (cl_uint axis = 0; axis < 3; axis++) {
        if (((uint64_t)dispatch->offset[axis] + dispatch->groups[axis]) * kernel->local[axis] >
            largest)
            return backend_skip(error, "the launch's ids do not fit the device's 32-bit size_t");
        range->local[axis] = kernel->local[axis];
        range->offset[axis] = dispatch->offset[axis] * kernel->local[axis];
        range->global[axis] = dispatch->groups[axis] * kernel->local[axis];
        range->has_offset |= range->offset[axis] != 0;
        if (dispatch->has_three_dimensions || range->offset[axis] != 0 ||
            range->global[axis] != 1 || range->local[axis] != 1)
            range->dimensions = axis + 1;
    }
    return true;
}

static bool enqueue(const Run *run, const Dispatch *dispatch, cl_event *event, GError **error)
{
    const OpenclKernel *kernel = (const OpenclKernel *)dispatch->kernel;
    WorkRange range;
    if (dispatch->range)
        range = *dispatch->range;
    else if (!find_range(run, dispatch, &range, error))
        return false;
    cl_int status = OPENCL_CALL(clEnqueueNDRangeKernel, run->device->queue, kernel->handle,
                                range.dimensions, range.has_offset ? range.offset : NULL,
                                range.global, range.has_local ? range.local : NULL, 0, NULL, event);
    return judge_launch(run, kernel, status, error);
}

/* clFinish may succeed though a command was terminated; only its event has to tell. */
static bool check_not_terminated(cl_event event, GError **error)
{
    cl_int status = CL_COMPLETE;
    if (!OPENCL_CHECK(error, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                      sizeof status, &status, NULL))
        return false;
    if (status >= CL_COMPLETE)
        return true;
    g_autofree char *name = opencl_status_name(status);
    return backend_fail(error, BACKEND_ERROR_LOST,
                        "the command of clEnqueueNDRangeKernel was terminated with %s", name);
}

static bool wait(const Run *run, GError **error)
{
    cl_command_queue queue = run->device->queue;
    if (run->job->queued)
        return OPENCL_WAIT(error, clFlush, queue) &&
               OPENCL_WAIT(error, clWaitForEvents, run->job->dispatch_count, run->events);
    bool finished = OPENCL_WAIT(error, clFinish, queue);
    for (size_t index = 0; finished && index < run->job->dispatch_count; index++)
        finished = check_not_terminated(run->events[index], error);
    return finished;
}

static bool launch(const Run *run, GError **error)
{
    for (size_t index = 0; index < run->job->dispatch_count; index++) {
        const Dispatch *dispatch = &run->job->dispatches[index];
        if (!set_arguments(run, dispatch, error) ||
            !enqueue(run, dispatch, &run->events[index], error))
            return false;
    }
    return wait(run, error);
}

static bool read_back(const Run *run, GError **error)
{
    size_t count = run->job->buffer_count;
    g_autofree HostView *views = g_new0(HostView, count);
    g_autofree const uint8_t **bytes = g_new(const uint8_t *, count);
    bool sound = true;
    for (size_t index = 0; sound && index < count; index++) {
        views[index] = view_of(run, index, false);
        sound = host_view_open(&views[index], error);
        bytes[index] = views[index].bytes;
    }
    if (sound)
        run->job->inspect(run->job->context, bytes);
    for (size_t index = 0; index < count; index++)
        sound &= host_view_close(&views[index], sound ? error : NULL);
    return sound;
}

static void run_clear(Run *run)
{
    for (size_t index = 0; index < run->job->dispatch_count; index++)
        cl_event_release(run->events[index]);
    for (guint index = 0; index < run->ranges->len; index++)
        cl_mem_release(run->ranges->pdata[index]);
    g_ptr_array_unref(run->ranges);
    for (size_t index = 0; index < run->job->buffer_count; index++) {
        cl_mem_release(run->placements[index].part);
        cl_mem_release(run->placements[index].whole);
        if (run->placements[index].shared)
            OPENCL_CALL(clSVMFree, run->device->context, run->placements[index].shared);
    }
    g_free(run->events);
    g_free(run->placements);
}

/* What was enqueued before a failure must not run during the next case. */
static void drain(const Run *run, GError **error)
{
    g_autoptr(GError) loss = NULL;
    if (OPENCL_WAIT(&loss, clFinish, run->device->queue) || !error ||
        (*error)->code == BACKEND_ERROR_LOST)
        return;
    g_prefix_error(&loss, "%s, and then ", (*error)->message);
    g_clear_error(error);
    g_propagate_error(error, g_steal_pointer(&loss));
}

bool opencl_execute(Device *device, const Job *job, GError **error)
{
    Run run = {
        .device = (OpenclDevice *)device,
        .job = job,
        .placements = g_new0(Placement, job->buffer_count),
        .events = g_new0(cl_event, job->dispatch_count),
        .ranges = g_ptr_array_new(),
    };
    bool finished = place_buffers(&run, error) && launch(&run, error) && read_back(&run, error);
    if (!finished)
        drain(&run, error);
    run_clear(&run);
    return finished;
}
