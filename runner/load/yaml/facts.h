/* The names under which a spec reads its facts. */
#pragma once

#include "runner/plan/facts.h"
#include "runner/plan/formula.h"

/* Whether there is a backend for each API that specs know of. */
bool build_has_every_api(void);

/* Declare the symbols `device`, `kernel` and `shape`. */
const Symbol *facts_declare_device(Scope *scope, const Facts *facts, FeatureSet withheld);
const Symbol *facts_declare_kernel(Scope *scope, const KernelInfo *kernel);
void facts_declare_shape(Scope *scope, const MatrixShape *shape);
