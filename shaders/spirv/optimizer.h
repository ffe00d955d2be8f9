/* One call of SPIRV-Tools' optimiser, which before version 2023.2 has only a C++ interface. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The words after the passes of `spirv-opt -O`; or NULL, and a log. Nothing is validated. */
GBytes *optimizer_run(GBytes *code, char **log);

G_END_DECLS
