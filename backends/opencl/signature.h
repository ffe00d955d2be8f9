/* Holds the arguments that a hand-written kernel declares against those that it will be given. */
#pragma once

#include "backends/opencl/device.h"

/* The program's build options, with what signature_check needs. The caller frees them. */
char *signature_options(const OpenclDevice *device, const Program *program);

/* Fails with a SHADER_ERROR that names both sides. A program without a place always passes. */
bool signature_check(const OpenclDevice *device, const Program *program, cl_kernel kernel,
                     GError **error);
