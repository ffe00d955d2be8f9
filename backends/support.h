/* What the backends have in common. Not for the runner. */
#pragma once

#include "backends/backend.h"

/* Names an API call that is about to be made, if backend_set_trace asked for that. */
void backend_trace(const char *call);
void backend_set_trace(bool trace);

/* At most `size` bytes of a driver's text, as valid UTF-8 without blanks around it. */
char *driver_text(const char *text, size_t size);

/* The first dotted number in `text`, cut to three parts; NULL if there is none. */
char *driver_version_in(const char *text);

/* The first run of letters and digits in `text`, in lower case; "unknown" if there is none. */
char *driver_word_in(const char *text);

/* An environment variable; an empty one counts as unset. */
const char *variable_or(const char *name, const char *otherwise);

/* Adds the absolute paths of a folder's files that end in `suffix`, in order, each path once. */
void driver_files_add_folder(GPtrArray *files, const char *folder, const char *suffix);
void driver_files_add(GPtrArray *files, const char *file);

/* Takes an array of strings. */
GStrv strings_finish(GPtrArray *strings);

/* Fails as the driver's fault if it reports a limit with which nothing could be launched. */
bool check_limits_are_usable(const DeviceInfo *info, GError **error);

/* Subgroups of `size` can all be full only if they divide the group's width; otherwise a skip. */
bool check_full_subgroups(const Program *program, uint32_t size, GError **error);

/* For built-in cases. Each fails with BACKEND_ERROR_DRIVER, naming `what` and both values. */
bool expect_equal(const char *what, uint64_t got, uint64_t expected, GError **error);
bool expect_between(const char *what, uint64_t got, uint64_t least, uint64_t most, GError **error);
bool expect_power_of_two(const char *what, uint64_t got, GError **error);
bool expect_bytes(const char *what, const uint8_t *got, const uint8_t *expected, size_t size,
                  GError **error);

/* A BuiltinCase that has nothing left to do, since the runner opens the device to run it. */
bool check_device_is_open(Device *device, const void *data, GError **error);

/* The bytes of the built-in cases that map and copy buffers. */
enum {
    SAMPLE_BYTES = 4096
};

typedef struct {
    size_t from, to, size;
} CopyRegion;

/* Regions that start and end on every kind of boundary, and leave gaps. */
enum {
    COPY_REGION_COUNT = 4
};
extern const CopyRegion copy_regions[COPY_REGION_COUNT];

typedef struct {
    uint8_t source[SAMPLE_BYTES]; /* differs from `target` wherever a region is copied */
    uint8_t target[SAMPLE_BYTES];
    uint8_t copied[SAMPLE_BYTES]; /* `target` after the regions are copied from `source` */
} Sample;

void sample_fill(Sample *sample);
