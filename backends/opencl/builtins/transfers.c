/* Moving bytes, with no kernel. */
#include "backends/opencl/buffer.h"
#include "backends/opencl/builtins/builtins.h"

static bool holds(const OpenclDevice *device, cl_mem buffer, const char *what,
                  const uint8_t *expected, GError **error)
{
    uint8_t got[SAMPLE_BYTES];
    return opencl_buffer_read(device, buffer, got, SAMPLE_BYTES, false, error) &&
           expect_bytes(what, got, expected, SAMPLE_BYTES, error);
}

bool check_map_buffer(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    const OpenclDevice *device = (OpenclDevice *)base;
    Sample sample;
    sample_fill(&sample);
    g_auto(cl_mem) buffer = opencl_buffer_new(device, sample.source, SAMPLE_BYTES, false, error);
    return buffer && holds(device, buffer, "the mapped buffer", sample.source, error);
}

bool check_copy_buffer(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    const OpenclDevice *device = (OpenclDevice *)base;
    Sample sample;
    sample_fill(&sample);
    g_auto(cl_mem) source = opencl_buffer_new(device, sample.source, SAMPLE_BYTES, false, error);
    g_auto(cl_mem) target =
        source ? opencl_buffer_new(device, sample.target, SAMPLE_BYTES, false, error) : NULL;
    if (!target)
        return false;
    for (size_t index = 0; index < COPY_REGION_COUNT; index++) {
        CopyRegion region = copy_regions[index];
        if (!OPENCL_CHECK(error, clEnqueueCopyBuffer, device->queue, source, target, region.from,
                          region.to, region.size, 0, NULL, NULL))
            return false;
    }
    return holds(device, target, "the copy's target", sample.copied, error) &&
           holds(device, source, "the copy's source", sample.source, error);
}
