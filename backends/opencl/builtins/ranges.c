/* Launches that whole groups cannot describe: odd offsets, short groups, the driver's own size. */
#include "backends/opencl/buffer.h"
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"
#include "backends/opencl/program.h"
#include "ranges.cl.h"

/* What shaders/ranges.cl stores for each axis. */
enum {
    GLOBAL_ID,
    LOCAL_ID,
    GROUP_ID,
    GLOBAL_SIZE,
    LOCAL_SIZE,
    NUM_GROUPS,
    GLOBAL_OFFSET,
    WORK_DIM,
    ANSWER_COUNT
};

static const char *const function_names[ANSWER_COUNT] = {
    "get_global_id",  "get_local_id",   "get_group_id",      "get_global_size",
    "get_local_size", "get_num_groups", "get_global_offset", "get_work_dim",
};

typedef struct {
    cl_uint answers[3][ANSWER_COUNT];
} Record;

static bool is_uniform(const WorkRange *range)
{
    for (int axis = 0; range->has_local && axis < 3; axis++) {
        if (range->global[axis] % range->local[axis])
            return false;
    }
    return true;
}

/* NULL, and a skip, if the device is too old, or lacks the short groups that the range has. */
static const char *language_for(const OpenclDevice *device, const WorkRange *range, GError **error)
{
    if (is_uniform(range))
        return opencl_check_version(device->base.info, 102, error) ? "-cl-std=CL1.2" : NULL;
    uint64_t version = device->base.info->limits[LIMIT_API_VERSION];
    cl_bool supported = version >= 200;
    if (version >= 300 &&
        !OPENCL_QUERY(device->adapter, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, supported, error))
        return NULL;
    if (supported)
        return version >= 300 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
    backend_skip(error, "the device lacks non-uniform work-groups");
    return NULL;
}

static cl_kernel range_kernel(const OpenclDevice *device, const WorkRange *range, GError **error)
{
    const char *language = language_for(device, range, error);
    g_auto(cl_program) program =
        language ? opencl_program_build(device, ranges_cl, language, error) : NULL;
    return program ? opencl_program_kernel(program, NULL, error) : NULL;
}

static cl_int enqueue(const OpenclDevice *device, cl_kernel kernel, const WorkRange *range)
{
    return OPENCL_CALL(clEnqueueNDRangeKernel, device->queue, kernel, range->dimensions,
                       range->has_offset ? range->offset : NULL, range->global,
                       range->has_local ? range->local : NULL, 0, NULL, NULL);
}

static bool launch(const OpenclDevice *device, cl_kernel kernel, const WorkRange *range,
                   Record *records, cl_uint count, GError **error)
{
    cl_uint taken = 0;
    size_t size = count * sizeof *records;
    g_auto(cl_mem) counter = opencl_buffer_new(device, &taken, sizeof taken, true, error);
    g_auto(cl_mem) store = counter ? opencl_buffer_new(device, records, size, true, error) : NULL;
    return store && OPENCL_CHECK(error, clSetKernelArg, kernel, 0, sizeof counter, &counter) &&
           OPENCL_CHECK(error, clSetKernelArg, kernel, 1, sizeof store, &store) &&
           OPENCL_CHECK(error, clSetKernelArg, kernel, 2, sizeof count, &count) &&
           probe_launched(&device->base, enqueue(device, kernel, range), error) &&
           opencl_buffer_read(device, counter, &taken, sizeof taken, true, error) &&
           opencl_buffer_read(device, store, records, size, true, error) &&
           expect_equal("work-items that ran", taken, count, error);
}

/* OpenCL C 1.2 binds the driver to a size that divides the range. */
static bool adopt_local_size(WorkRange *range, const Record *record, GError **error)
{
    for (int axis = 0; axis < 3; axis++) {
        size_t size = range->local[axis] = record->answers[axis][LOCAL_SIZE];
        if (!size || range->global[axis] % size)
            return backend_fail(error, BACKEND_ERROR_DRIVER,
                                "the driver chose groups of %zu for the %zu work-items on axis %d",
                                size, range->global[axis], axis);
    }
    return true;
}

/* Every other answer follows from the global id. */
static bool check_axis(const WorkRange *range, int axis, const cl_uint *answers, GError **error)
{
    size_t offset = range->offset[axis];
    size_t global = range->global[axis];
    size_t local = range->local[axis];
    if (!expect_between("get_global_id", answers[GLOBAL_ID], offset, offset + global - 1, error))
        return false;
    size_t position = answers[GLOBAL_ID] - offset;
    const size_t expected[ANSWER_COUNT] = {
        [LOCAL_ID] = position % local,
        [GROUP_ID] = position / local,
        [GLOBAL_SIZE] = global,
        [LOCAL_SIZE] = MIN(local, global - position / local * local),
        [NUM_GROUPS] = (global + local - 1) / local,
        [GLOBAL_OFFSET] = offset,
        [WORK_DIM] = range->dimensions,
    };
    for (int answer = LOCAL_ID; answer < ANSWER_COUNT; answer++) {
        if (!expect_equal(function_names[answer], answers[answer], expected[answer], error))
            return false;
    }
    return true;
}

static bool check_record(const WorkRange *range, const Record *record, bool *seen, GError **error)
{
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        size_t id = record->answers[axis][GLOBAL_ID];
        if (!check_axis(range, axis, record->answers[axis], error)) {
            g_prefix_error(error, "at global id %zu on axis %d: ", id, axis);
            return false;
        }
        index = index * range->global[axis] + id - range->offset[axis];
    }
    if (seen[index])
        return backend_fail(error, BACKEND_ERROR_DRIVER, "work-item %zu ran twice", index);
    seen[index] = true;
    return true;
}

bool check_range(Device *base, const void *data, GError **error)
{
    const OpenclDevice *device = (OpenclDevice *)base;
    WorkRange range = *(const WorkRange *)data;
    cl_uint count = range.global[0] * range.global[1] * range.global[2];
    g_autofree Record *records = g_new0(Record, count);
    g_autofree bool *seen = g_new0(bool, count);
    g_auto(cl_kernel) kernel = range_kernel(device, &range, error);
    bool right = kernel && probe_check_group(base, kernel, range.local, error) &&
                 launch(device, kernel, &range, records, count, error) &&
                 (range.has_local || adopt_local_size(&range, records, error));
    for (cl_uint n = 0; right && n < count; n++)
        right = check_record(&range, &records[n], seen, error);
    return right;
}
