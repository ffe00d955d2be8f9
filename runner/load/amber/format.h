/* Amber's data types, where it lays their scalars, and how it turns numbers into those. */
#pragma once

#include "runner/load/amber/cursor.h"
#include "runner/types/layout.h"

typedef struct DataType DataType;

typedef struct {
    const DataType *type;
    int64_t offset; /* or -1 */
} DataMember;

struct DataType {
    const Type *plain; /* a scalar, vector or matrix; NULL for a struct */
    bool is_array;
    const DataMember *members; /* of a struct, as is the rest */
    unsigned member_count;
    uint32_t stride; /* or 0 */
    uint32_t scalar_count;
    unsigned depth;
};

/* These take the next word: "vec3<float>[]" or "R32G32_UINT" in one, and "u16vec3" in the other. */
DataType data_type_read(Cursor *cursor);
DataType data_type_read_glsl(Cursor *cursor);

/* One element. */
typedef struct {
    const Type *plain; /* as in DataType */
    const Slot *slots;
    uint32_t slot_count;
    uint32_t stride;
} Format;

/* The cursor's pool owns its slots, and the cursor gets any error. */
Format format_new(Cursor *cursor, const DataType *type, bool is_std140);

bool format_equal(const Format *a, const Format *b);

/* Of the nth scalar of consecutive elements. */
ScalarKind format_kind(const Format *format, size_t index);
size_t format_offset(const Format *format, size_t index);

/* Of the whole elements that hold this many scalars. */
size_t format_bytes(const Format *format, size_t count);

/* The next word as the nth scalar. An integer must get a whole number. */
Number format_read_number(Cursor *cursor, const Format *format, size_t index);

/* Stores the nth scalar. As in Amber, integers wrap and halves are cut short. */
void format_store(const Format *format, size_t index, Number number, uint8_t *elements);
