/* Whose code this process is running, so that a crash or a hang is laid to the right party. */
#pragma once

#include <glib.h>

typedef enum {
    STAGE_DRIVER,
    /*
     * The rest of a case, such as filling and checking its buffers. Its time is crosslane's, but a
     * crash is the driver's, whose memory it works on.
     */
    STAGE_RUNNER,
    STAGE_GLSLANG,
    STAGE_SPIRV_TOOLS,
    STAGE_TRANSLATOR,
    STAGE_OFFLINE_COMPILER,
    STAGE_HOST_MODEL,
    STAGE_REFERENCE,
    STAGE_COUNT,
} Stage;

/* For a sentence: "glslang", "the host model". */
const char *stage_name(Stage stage);

/* From now on the stage is kept at this address, which another process may watch. */
void stage_keep_at(volatile Stage *address);

/* Returns the stage that it replaces. */
Stage stage_enter(Stage stage);

void stage_restore(const Stage *previous);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_restore)

/* Holds until the end of the enclosing block. */
#define IN_STAGE(stage) G_GNUC_UNUSED g_auto(Stage) previous_stage = stage_enter(stage)
