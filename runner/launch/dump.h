/* What came back, as files for the user's own tools. */
#pragma once

#include "runner/launch/memory.h"

/*
 * Writes FOLDER/BUFFER.npy for each buffer. The memories have their final bytes. It fails rather
 * than replace one of `inputs`, whose keys are paths, since the case would then check itself.
 */
bool memories_dump(const GArray *memories, const char *folder, GHashTable *inputs, GError **error);
