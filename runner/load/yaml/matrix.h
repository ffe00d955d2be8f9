/* A spec's axes, their combinations, and the replacing of $names. */
#pragma once

#include "runner/load/suite.h"
#include "runner/load/yaml/node.h"

typedef struct Matrix Matrix;

/* `axes` is the map under `matrix`, or NULL: that gives one combination. The pool owns it. */
Matrix *matrix_new(const Node *axes, Pool *pool, GError **error);

/* Combinations are numbered from 0, the last axis changing fastest. */
unsigned matrix_size(const Matrix *matrix);

/* Appends a dot and a label for each axis. */
void matrix_append_labels(const Matrix *matrix, unsigned combination, GString *name);

/* Checks a map from axis to one or more labels. */
bool matrix_check_labels(const Matrix *matrix, const Node *labels, GError **error);

/* Whether the combination has one of the given labels on each axis of such a map. */
bool matrix_matches(const Matrix *matrix, unsigned combination, const Node *labels);

/*
 * The node with every $name replaced. It shares the texts that have none. Adds to `work` about as
 * many bytes as that took.
 */
const Node *matrix_substitute(const Matrix *matrix, unsigned combination, const Node *node,
                              Pool *pool, size_t *work, GError **error);
