/*
 * The values of buffers that have a tolerance or are compared among devices, kept in the result so
 * that devices can be held against each other. docs/comparing.md has the record's fields.
 */
#pragma once

#include "runner/evidence/findings.h"
#include "runner/verify/criterion.h"

typedef struct Recorder Recorder;

/* NULL for a buffer whose values are not kept. */
Recorder *recorder_new(const Check *check, const Memory *memory, FeatureSet features);
void recorder_free(Recorder *recorder);

/* Takes a written element. `criteria` has one for each scalar, evaluated at `place`. */
void recorder_add(Recorder *recorder, uint32_t index, const Criterion *criteria, uint32_t place);

/* The buffer's record; NULL if no element was taken. For `folder`, see value_files.h. */
json_t *recorder_finish(const Recorder *recorder, const char *folder);
