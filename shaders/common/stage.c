#include "shaders/common/stage.h"

static const char *const names[STAGE_COUNT] = {
    [STAGE_DRIVER] = "the driver",
    [STAGE_RUNNER] = "crosslane's own work",
    [STAGE_GLSLANG] = "glslang",
    [STAGE_SPIRV_TOOLS] = "SPIRV-Tools",
    [STAGE_TRANSLATOR] = "the translator to OpenCL C",
    [STAGE_OFFLINE_COMPILER] = "the offline compiler",
    [STAGE_HOST_MODEL] = "the host model",
    [STAGE_REFERENCE] = "the reference",
};

static Stage unwatched;
static volatile Stage *current = &unwatched;

const char *stage_name(Stage stage)
{
    return names[stage];
}

void stage_keep_at(volatile Stage *address)
{
    *address = *current;
    current = address;
}

Stage stage_enter(Stage stage)
{
    Stage previous = *current;
    *current = stage;
    return previous;
}

void stage_restore(const Stage *previous)
{
    *current = *previous;
}
