/* Ids beyond 32 bits, which only OpenCL has and so no spec can ask for. */
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"

bool check_wide_offset(Device *base, const void *data, GError **error)
{
    if (((OpenclDevice *)base)->adapter->address_bits < 64 || sizeof(size_t) < 8)
        return backend_skip(error, "needs a size_t of 64 bits");
    const uint64_t first = ((uint64_t)1 << 32) + 5;
    const size_t one[] = {1, 1, 1};
    ProbeRange range = {.global = one, .local = one, .offset = (size_t[]){first, 0, 0}};
    g_auto(cl_kernel) kernel = probe_kernel(base, data, error);
    g_autofree char *what = g_strdup_printf("get_%s(0)", (const char *)data);
    cl_int status;
    cl_uint halves[PROBE_WORDS];
    return kernel && probe_launch(base, kernel, &range, &status, halves, error) &&
           probe_launched(base, status, error) &&
           expect_equal(what, (uint64_t)halves[1] << 32 | halves[0], first, error);
}
