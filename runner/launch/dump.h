/* What came back, as files for the user's own tools. */
#pragma once

#include "runner/launch/memory.h"

/* Writes FOLDER/BUFFER.npy for each buffer. The memories have their final bytes. */
bool memories_dump(const GArray *memories, const char *folder, GError **error);
