/* What the keys of [config] and [test] say, checked but not yet tied to a device. */
#pragma once

#include "runner/load/piglit/argument.h"
#include "runner/load/piglit/sections.h"

typedef struct {
    bool given; /* false for NULL */
    uint64_t axes[3];
} Sizes;

/* One of the kernel's arguments. Either side may be NULL. */
typedef struct {
    const PiglitArgument *input;
    const PiglitArgument *output;
} Binding;

/* A [test] starts as a copy of [config]. Snippets are NULL, and versions 0, where no key gives
 * them.
 */
typedef struct {
    const Snippet *title;
    const Snippet *name;
    const Snippet *kernel_name;
    unsigned dimensions;
    Sizes global_size;
    Sizes local_size;
    Sizes global_offset;
    bool expect_test_fail;

    /* Of [config] only: */
    unsigned clc_version_min; /* 100 * major + minor */
    unsigned clc_version_max;
    const Snippet *platform_regex;
    const Snippet *device_regex;
    const Snippet *require_platform_extensions;
    const Snippet *require_device_extensions;
    const Snippet *require_device_features;
    const Snippet *program_source_file;
    const Snippet *program_binary_file;
    const Snippet *build_options;
    bool expect_build_fail;
    bool need_image_support;
    const Snippet *source; /* NULL for a binary program */

    /* Of a [test] only: */
    bool launches;
    Binding *bindings; /* by index, with no gap */
    unsigned binding_count;
} PiglitTest;

/* Both return what the pool owns. */
PiglitTest *settings_read_config(const Section *section, Pool *pool, GError **error);
PiglitTest *settings_read_test(const Section *section, const PiglitTest *config, Pool *pool,
                               GError **error);

/* Whether a valid platform_regex or device_regex matches some of the text. */
bool settings_regex_matches(const Snippet *pattern, const char *text);
