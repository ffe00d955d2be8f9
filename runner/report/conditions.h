/*
 * All that results depend on beyond their specs, and how it differs between two runs. What only one
 * of them recorded is no difference, so that older results can still be used.
 */
#pragma once

#include "runner/report/results.h"

/* Each of these adds to `changes` phrases such as "another --timeout (60, then 5)". */

/* The version of crosslane, and the options. */
void conditions_compare_runs(const RunRecord *before, const RunRecord *after, GPtrArray *changes);

/*
 * The driver's library and variables, the device's features and subgroup size, and its lists. Two
 * machines may hold one driver and yet differ in the device's name and the system's libraries, so
 * those count only with `in_full`.
 */
void conditions_compare_devices(const DeviceRecord *before, const DeviceRecord *after, bool in_full,
                                GPtrArray *changes);

/* The path of a file that the result included, and that is now gone or changed; or NULL. */
char *conditions_find_changed_include(const Result *result, const char *spec_path,
                                      GHashTable *digests);

/* For that function: it keeps there the digest of each file that it has read. */
GHashTable *file_digests_new(void);

/* Fails if one device's results were made under different conditions. */
bool conditions_check_merged(const Results *results, GError **error);

/* Fails if two of one device's results included a file with different contents. */
bool conditions_check_includes(const Results *results, GError **error);
