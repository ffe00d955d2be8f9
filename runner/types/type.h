/* GLSL's types, apart from where their bytes lie. */
#pragma once

#include "runner/types/scalar.h"

typedef enum {
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
} TypeKind;

typedef struct Type Type;

typedef struct {
    const char *name;
    const Type *type;
} Member;

/* Two types of one TypeTable are the same if their addresses are. */
struct Type {
    TypeKind kind;
    const char *name;      /* as GLSL writes it: "u16vec3", "mat2x3", "Particle[4]" */
    ScalarKind scalar;     /* of a scalar, vector or matrix */
    uint32_t length;       /* components, columns, elements or members; 1 for a scalar */
    const Type *element;   /* a vector's component, a matrix's column, an array's element */
    const Member *members; /* of a struct */
    uint32_t scalar_count; /* a value is this many scalars in a row, depth first */
};

/* The most scalars in one type. */
enum {
    TYPE_MAX_SCALARS = 1 << 16
};

/* The built-in types are static. A vector of length 1 is the scalar. */
const Type *type_scalar(ScalarKind kind);
const Type *type_vector(ScalarKind kind, unsigned length);
const Type *type_matrix(ScalarKind kind, unsigned columns, unsigned rows);
/* By any of GLSL's names ("int32_t", "f64vec2", "mat3") or "half"; NULL if there is none. */
const Type *type_builtin(const char *name);

/* The type of the nth member, element, column or component, and its first scalar in the whole. */
const Type *type_part(const Type *type, uint32_t index);
uint32_t type_part_start(const Type *type, uint32_t index);
/* A struct member's index, or -1. */
int type_find_member(const Type *type, const char *name);

/* Appends a value as GLSL would construct it, given the bits of its scalars. */
void type_append_value(GString *text, const Type *type, const uint64_t *bits, bool hexadecimal);

/* Owns arrays and structs. */
typedef struct TypeTable TypeTable;

TypeTable *type_table_new(void);
void type_table_free(TypeTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TypeTable, type_table_free)

/* Both copy what they are given, and return NULL past TYPE_MAX_SCALARS. */
const Type *type_table_array(TypeTable *table, const Type *element, uint32_t length);
const Type *type_table_struct(TypeTable *table, const char *name, const Member *members,
                              uint32_t count);

/* Gives a type a second name, which must outlast the table. */
void type_table_alias(TypeTable *table, const char *name, const Type *type);

/* A built-in type, or one of the table's; NULL if there is none. */
const Type *type_table_find(const TypeTable *table, const char *name);
