#include "runner/workers/stage_watch.h"

#include <sys/mman.h>
#include <unistd.h>

/* A few lines of GLSL can make a compiler take all of a machine's memory. */
#define MAX_COMPILER_GIB 2

static volatile Stage *map_stage(int descriptor)
{
    void *address = mmap(NULL, sizeof(Stage), PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
    return address == MAP_FAILED ? NULL : address;
}

int stage_watch_open(StageWatch *watch)
{
    int descriptor = memfd_create("stage", MFD_CLOEXEC);
    if (descriptor >= 0 && ftruncate(descriptor, sizeof(Stage)) == 0)
        watch->shared = map_stage(descriptor);
    if (watch->shared || descriptor < 0)
        return descriptor;
    close(descriptor);
    return -1;
}

void stage_watch_close(StageWatch *watch)
{
    if (watch->shared)
        munmap((void *)watch->shared, sizeof(Stage));
}

void stage_publish(int descriptor)
{
    volatile Stage *shared = map_stage(descriptor);
    if (shared)
        stage_keep_at(shared);
    close(descriptor);
}

void stage_watch_restart(StageWatch *watch)
{
    *watch = (StageWatch){watch->shared, .sampled_at_us = g_get_monotonic_time()};
}

/* A driver may have written anything there. */
Stage stage_watch_current(const StageWatch *watch)
{
    unsigned stage = watch->shared ? *watch->shared : STAGE_DRIVER;
    return stage < STAGE_COUNT ? stage : STAGE_DRIVER;
}

static gint64 resident_bytes(GPid pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/statm", pid);
    g_autofree char *pages = NULL;
    if (!g_file_get_contents(path, &pages, NULL, NULL))
        return 0;
    return g_ascii_strtoll(pages + strcspn(pages, " "), NULL, 10) * sysconf(_SC_PAGESIZE);
}

/* The other stages hold buffers, whose size has limits of its own. */
static void measure_memory(StageWatch *watch, GPid pid, Stage stage)
{
    bool was_compiling = watch->compiling;
    watch->compiling =
        stage == STAGE_GLSLANG || stage == STAGE_SPIRV_TOOLS || stage == STAGE_TRANSLATOR;
    gint64 bytes = watch->compiling ? resident_bytes(pid) : 0;
    if (!was_compiling)
        watch->bytes_before_compiling = bytes;
    watch->compiler_bytes = bytes - watch->bytes_before_compiling;
}

static char *check_clocks(const StageWatch *watch, double timeout_seconds, Stage *culprit)
{
    gint64 limit_us = (gint64)(timeout_seconds * G_USEC_PER_SEC);
    if (watch->spent_us[STAGE_DRIVER] >= limit_us) {
        *culprit = STAGE_DRIVER;
        return g_strdup_printf("no answer within %g s", timeout_seconds);
    }
    gint64 own_us = 0;
    Stage slowest = STAGE_DRIVER + 1;
    for (Stage stage = slowest; stage < STAGE_COUNT; stage++) {
        own_us += watch->spent_us[stage];
        if (watch->spent_us[stage] > watch->spent_us[slowest])
            slowest = stage;
    }
    if (own_us < limit_us)
        return NULL;
    *culprit = slowest;
    return g_strdup_printf("%s did not finish within %g s", stage_name(slowest), timeout_seconds);
}

char *stage_watch_check(StageWatch *watch, GPid pid, double timeout_seconds, Stage *culprit)
{
    gint64 now = g_get_monotonic_time();
    if (now - watch->sampled_at_us < STAGE_SAMPLE_US)
        return NULL;
    Stage stage = stage_watch_current(watch);
    watch->spent_us[stage] += now - watch->sampled_at_us;
    watch->sampled_at_us = now;
    measure_memory(watch, pid, stage);
    if (watch->compiler_bytes >> 30 < MAX_COMPILER_GIB)
        return check_clocks(watch, timeout_seconds, culprit);
    *culprit = stage;
    return g_strdup_printf("%s took more than %d GiB of memory", stage_name(stage),
                           MAX_COMPILER_GIB);
}
