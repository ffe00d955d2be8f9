#include "backends/matrix_shape.h"

const char *const matrix_component_names[] = {"float16_t", "float", "double",   "int8_t",
                                              "int16_t",   "int",   "int64_t",  "uint8_t",
                                              "uint16_t",  "uint",  "uint64_t", NULL};

bool matrix_shape_has_types(const MatrixShape *shape, const MatrixShape *other)
{
    bool same = shape->saturates == other->saturates;
    for (MatrixRole role = 0; role < MATRIX_ROLES; role++)
        same &= g_str_equal(shape->types[role], other->types[role]);
    return same;
}

char *matrix_shape_describe(const MatrixShape *shape)
{
    const char *const *types = shape->types;
    return g_strdup_printf("%ux%ux%u %s %s %s %s%s", shape->m, shape->n, shape->k, types[MATRIX_A],
                           types[MATRIX_B], types[MATRIX_C], types[MATRIX_RESULT],
                           shape->saturates ? " saturating" : "");
}

bool matrix_shape_parse(const char *text, MatrixShape *shape)
{
    enum {
        SIZES = 3
    };
    g_auto(GStrv) words = g_strsplit_set(text, "x ", -1);
    guint count = g_strv_length(words);
    if (count < SIZES + MATRIX_ROLES)
        return false;
    *shape = (MatrixShape){
        g_ascii_strtoull(words[0], NULL, 10), g_ascii_strtoull(words[1], NULL, 10),
        g_ascii_strtoull(words[2], NULL, 10), .saturates = count > SIZES + MATRIX_ROLES};
    for (MatrixRole role = 0; role < MATRIX_ROLES; role++)
        shape->types[role] = g_intern_string(words[SIZES + role]);
    return true;
}
