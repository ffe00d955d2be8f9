/* What the fuzz targets share. ci/fuzz starts each in an empty folder of its own. */
#pragma once

#include "runner/plan/plan.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Writes the input to a file in the working folder, and returns `name`. */
const char *fuzz_save(const char *name, const uint8_t *data, size_t size);

/* Aborts unless the message has the form "FILE:LINE: cause" or "FILE: cause". */
void fuzz_check_refusal(const GError *error);

/* Of a made-up device that has every feature. They are static. */
const Facts *fuzz_facts(Language language);

/* Loads a file, and takes its first and last case as far as the text of their kernels. */
void fuzz_cases(const char *path, Language language);
