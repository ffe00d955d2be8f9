/* AmberScript's PIPELINE and DERIVE_PIPELINE, from the word that follows to the END. */
#pragma once

#include "runner/load/amber/script.h"

void pipeline_read(Script *script, Cursor *cursor);
void pipeline_read_derived(Script *script, Cursor *cursor);
