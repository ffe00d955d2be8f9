/* What the command that stands in for piglit's tester needs to know of its tests. */
#pragma once

#include <stdbool.h>

/* The highest version of OpenCL C to build for, such as "1.2". */
#define PIGLIT_VERSION_VARIABLE "PIGLIT_CL_VERSION"
/* The program of a .program_test file that names none: how -config reaches the workers. */
#define PIGLIT_SOURCE_VARIABLE "CROSSLANE_PIGLIT_SOURCE"

/* Marks the one case of a file without a [test]. */
#define PIGLIT_BUILD_TAG "piglit_build"

/* By the name alone. */
bool piglit_has_suffix(const char *path);

/* 100 * major + minor, or 0 if the text is not such as "1.2". */
unsigned piglit_read_version(const char *text);
