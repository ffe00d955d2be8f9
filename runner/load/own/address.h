/* Where a shader takes the addresses of buffers. */
#pragma once

#include "runner/load/own/shader.h"

typedef struct {
    bool has_pointers; /* it reads buffer references, which its views mark */
    /* If it makes pointers of numbers, a guess: each of this type in a port of this kind. */
    const Type *guessed_type; /* or NULL */
    PortKind guessed_kind;
} AddressForm;

AddressForm address_form_find(const OwnShader *shader);
