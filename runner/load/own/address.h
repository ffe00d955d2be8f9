/* Where a shader takes the addresses of buffers. */
#pragma once

#include "runner/load/own/shader.h"

typedef struct {
    bool has_pointers; /* it reads buffer references, which its views mark */
    /* Or else a guess: each number of this type in a port of this kind. NULL if there is none. */
    const Type *guessed_type;
    PortKind guessed_kind;
} AddressForm;

AddressForm address_form_find(const OwnShader *shader);
