/* OpSpecConstantOp, for declarations.c. */
#pragma once

#include "shaders/spirv/declarations.h"

/* NULL if the operands' types do not suit the operation, which the validator does not check. */
const Constant *fold_operation(Declarations *declarations, const Instruction *instruction);

/* A copy of the bytes, or zeros for NULL, that lasts as long as the declarations. */
void *declarations_keep(Declarations *declarations, const void *bytes, size_t size);
