/* OpenCL driver files: an .icd file that names a library, or the library itself. */
#pragma once

#include "backends/backend.h"

bool opencl_owns_driver(const char *file);
GStrv opencl_system_drivers(void);

/* Sets the environment so that the loader sees this driver and no other. Returns its library. */
char *opencl_select_driver(const DriverOptions *options, GError **error);

/* Fails with the reason if `library` is not a driver that loads. Loaders do not tell. */
bool opencl_check_library(const char *library, GError **error);
