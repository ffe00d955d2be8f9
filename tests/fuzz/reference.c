/* Any valid module, run by the reference with and without tracking what may differ. */
#include <math.h>
#include <stdio.h>

#include "shaders/reference/reference.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/numbers.h"
#include "tests/fuzz/fuzz.h"
#include "tests/fuzz/translator.h"

enum {
    BUFFERS = 8,
    BUFFER_BYTES = 1 << 14,
    GROUPS = 2,
    WORK = 2000000,
};

typedef struct {
    uint8_t bytes[BUFFERS][BUFFER_BYTES];
    Reference *result;
    GError *error;
} Execution;

static unsigned input_count, reached_count, finished_count;

__attribute__((destructor)) static void print_counts(void)
{
    fprintf(stderr, "stat::reached_reference: %u of %u, %u ran to the end\n", reached_count,
            input_count, finished_count);
}

/* Small integers, which stay in bounds as indices, or floats, or any bits. */
static void fill(uint8_t *bytes, uint32_t choices)
{
    for (uint32_t n = 0; n < BUFFER_BYTES / 4; n++) {
        uint32_t hash = (n + choices) * 0x9e3779b1;
        const uint32_t words[] = {n % 7, float_encode((int)hash * 0x1p-28, 32), hash, 0};
        memcpy(bytes + n * 4, &words[choices % 4], 4);
    }
}

/* Lanes that are dealt out in turn, with gaps between their ids. */
static const ReferenceLane *dealt_lanes(uint32_t subgroups)
{
    static ReferenceLane lanes[GROUPS * REFERENCE_MAX_GROUP_SIZE];
    for (uint32_t n = 0; n < G_N_ELEMENTS(lanes); n++)
        lanes[n] =
            (ReferenceLane){n % subgroups, n / subgroups, G_N_ELEMENTS(lanes) / subgroups + 1};
    return lanes;
}

static void run(Execution *execution, const Module *module, uint32_t choices, bool tracks_variation)
{
    static const uint8_t poison[BUFFER_BYTES] = {[BUFFER_BYTES / 2] = true};
    ReferenceBuffer buffers[BUFFERS];
    ReferenceBinding bindings[BUFFERS];
    for (unsigned n = 0; n < BUFFERS; n++) {
        fill(execution->bytes[n], choices >> 16);
        buffers[n] = (ReferenceBuffer){execution->bytes[n], BUFFER_BYTES, poison};
        bindings[n] = (ReferenceBinding){.binding = n, .buffer = n, .size = BUFFER_BYTES};
    }
    ReferenceLaunch launch = {
        module,
        .groups = {GROUPS, 1, 1},
        .bindings = bindings,
        .binding_count = BUFFERS,
        .push_constants = execution->bytes[0],
        .push_constant_size = 128,
        .lanes = choices >> 8 & 1 ? dealt_lanes(choices % 8 + 1) : NULL,
        .subgroup_size = (choices + 31) % REFERENCE_MAX_SUBGROUP_SIZE + 1,
        .partition_varies = tracks_variation && choices >> 9 & 1,
    };
    execution->result = reference_run(
        &(ReferenceJob){buffers, BUFFERS, &launch, 1, tracks_variation, WORK}, &execution->error);
    g_assert_true(!execution->result != !execution->error);
}

/* The reference's own value is one that it allows, and it can explain any other state. */
static void check_scalars(const Execution *execution, unsigned buffer, unsigned size)
{
    for (size_t offset = 0; offset < 1024; offset += size) {
        ReferenceScalar scalar = reference_scalar(execution->result, buffer, offset, size, true);
        uint64_t bits = 0;
        memcpy(&bits, execution->bytes[buffer] + offset, size);
        if (scalar.state == REFERENCE_BOUNDED && !isnan(scalar.low)) {
            g_assert_cmpfloat(float_decode(bits, size * 8), >=, scalar.low);
            g_assert_cmpfloat(float_decode(bits, size * 8), <=, scalar.high);
        }
        if (scalar.state > REFERENCE_BOUNDED && offset < 64)
            g_free(reference_explain(execution->result, buffer, offset, size));
    }
}

static bool hit_limit(const Execution *execution)
{
    return g_error_matches(execution->error, REFERENCE_ERROR, REFERENCE_ERROR_LIMIT);
}

static void compare_runs(const Module *module, uint32_t choices)
{
    static Execution executions[2];
    run(&executions[0], module, choices, false);
    run(&executions[1], module, choices, true);
    reached_count++;
    if (!hit_limit(&executions[0]) && !hit_limit(&executions[1]))
        g_assert_true(!executions[0].result == !executions[1].result);
    if (executions[0].result && executions[1].result) {
        finished_count++;
        g_assert_true(
            memcmp(executions[0].bytes, executions[1].bytes, sizeof executions[0].bytes) == 0);
        for (unsigned n = 0; n < BUFFERS * 3; n++)
            check_scalars(&executions[1], n / 3, 2 << n % 3);
    }
    for (unsigned n = 0; n < G_N_ELEMENTS(executions); n++) {
        reference_free(executions[n].result);
        g_clear_error(&executions[n].error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Header header;
    input_count++;
    if (size < sizeof header + 5 * sizeof(uint32_t))
        return 0;
    memcpy(&header, data, sizeof header);
    g_autoptr(GBytes) code = g_bytes_new(data + sizeof header, size - sizeof header);
    g_autoptr(Module) module = module_read(code, &(FeatureSet){0}, NULL);
    if (module && module->entry_point)
        compare_runs(module, header.choices);
    return 0;
}
