/* The names under which a spec reads its facts. */
#pragma once

#include "runner/load/yaml/node.h"
#include "runner/plan/facts.h"
#include "runner/plan/formula.h"

/* Whether there is a backend for each API that specs know of. */
bool build_has_every_api(void);

/* Declare the symbols `device` and `kernel`. */
const Symbol *facts_declare_device(Scope *scope, const Facts *facts, FeatureSet withheld);
/*
 * `shape`, for the spec's `cooperative_matrix`. `unmet` gets a requirement if the device lists no
 * such product.
 */
bool facts_declare_shape(Scope *scope, const DeviceInfo *device, const Node *product,
                         const char **unmet, GError **error);
const Symbol *facts_declare_kernel(Scope *scope, const KernelInfo *kernel);
