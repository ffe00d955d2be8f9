/* One call of SPIRV-Tools' optimiser, which before version 2023.2 has only a C++ interface. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The words after the passes, which are spirv-opt's flags; or NULL, and a log. No validation. */
GBytes *optimizer_run(GBytes *code, const char *const *passes, char **log);

G_END_DECLS
