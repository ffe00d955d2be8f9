/* The features and extensions that a case puts to the test. */
#pragma once

#include "runner/kernel/setup.h"

/*
 * Sorted names: the features that its kernels need, the promises that its expressions read, and on
 * OpenCL the extensions whose functions the driver is given to compile.
 */
GStrv uses_find(const Setup *setup);
