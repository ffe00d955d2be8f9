/* A first spec for a user's shader. */
#pragma once

#include "runner/load/own/shader.h"

/* It passes `check`, wherever it is saved. The request's paths are absolute. */
char *skeleton_write(const ShaderRequest *request, GError **error);
