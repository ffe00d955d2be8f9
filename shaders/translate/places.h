/* What a pointer points to, for memory.c. */
#pragma once

#include "shaders/translate/translator.h"

typedef enum {
    FORM_LVALUE,   /* `text` is an object of OpenCL C's own type */
    FORM_BYTES,    /* `text` plus `offset` is a byte address, and decorations give the layout */
    FORM_BLOCK,    /* `text` points to the elements of the block's only member */
    FORM_ELEMENTS, /* `text` points to the elements of this array */
    FORM_BUFFERS,  /* an array of buffers, each of which is an argument */
    FORM_VALUES,   /* the push constant block, each member of which is an argument */
    FORM_BUILTIN,
} Form;

typedef struct {
    Form form;
    const char *text;
    const CType *type;
    SpvStorageClass storage;
    bool is_volatile;
    uint64_t offset;
    uint32_t matrix_stride;
    bool is_row_major;
    const char *member;          /* bytes: the last member's name, for the reader */
    const Global *global;        /* the buffer, or the first of an array of them */
    const char *size;            /* the buffer's, in bytes; NULL behind a variable pointer */
    const Instruction *variable; /* built-in */
    Operand component;           /* built-in; without text for the whole */
} Place;

/* With `repeated`, the place's text is fit to be used in several statements. */
Place place_locate(Translator *translator, uint32_t pointer, bool repeated);

/* A component, column, element or member. */
Place place_index(Translator *translator, Place place, Operand index);
Place place_part(Translator *translator, Place place, unsigned number);

/* Bytes from one component, column or element to the next. */
uint32_t place_stride(Translator *translator, const Place *place);

const char *place_address(Translator *translator, const Place *place);
const char *place_address_as(Translator *translator, const Place *place, const char *pointee);
