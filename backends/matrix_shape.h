/* A product of cooperative matrices that a device lists, in subgroup scope. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "shaders/spirv/newer.h"

/* A is m by k, B is k by n, and the others are m by n. */
typedef struct {
    uint32_t m;
    uint32_t n;
    uint32_t k;
    const char *types[MATRIX_ROLES]; /* GLSL's names, which last */
    bool saturates;
} MatrixShape;

enum {
    MATRIX_COMPONENT_TYPES = 11
};

/* In the order of VkComponentTypeKHR, and then NULL. */
extern const char *const matrix_component_names[MATRIX_COMPONENT_TYPES + 1];

/* Whether the two differ at most in their sizes. */
bool matrix_shape_has_types(const MatrixShape *shape, const MatrixShape *other);

/* "16x8x8 float16_t float16_t float float", and then " saturating" if it is. */
char *matrix_shape_describe(const MatrixShape *shape);
/* False for any other text. */
bool matrix_shape_parse(const char *text, MatrixShape *shape);
